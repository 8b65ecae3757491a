# expect <module>: refuted|unknown
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
a = smf.ols("y ~ arm", data=df).fit()
b = smf.ols("y ~ arm + age", data=df).fit()
fit = a if a.aic < b.aic else b
#@ assume model(fit)
#@ claim belief(effect(fit, "arm") != 0, fit.pvalues["arm"])
