# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ C(arm) + baseline + C(site)", data=df).fit()
#@ assume model(fit)
print(fit.summary())
p = fit.pvalues["C(arm)[T.b]"]
#@ claim belief(effect(fit, "C(arm)[T.b]") != 0, p)
