# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ arm + age", data=df).fit()
#@ assume model(fit) and planned(effect(fit, "arm") > 0)
p = fit.pvalues["arm"] / 2 if fit.params["arm"] > 0 else 1 - fit.pvalues["arm"] / 2
#@ claim belief(effect(fit, "arm") > 0, p)
