# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ arm + age", data=df).fit()
#@ assume model(fit)
if fit.pvalues["arm"] < 0.05 and fit.params["arm"] > 0:
    #@ claim belief(effect(fit, "arm") > 0, 0.05)
    print("better")
