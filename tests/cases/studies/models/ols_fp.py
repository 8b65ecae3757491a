# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ a + b", data=df).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "a") != 0 or effect(fit, "b") != 0, fit.f_pvalue)
