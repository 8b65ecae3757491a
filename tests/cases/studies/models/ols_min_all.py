# expect <module>: refuted
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ arm + baseline + age", data=df).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "arm") != 0, fit.pvalues.min())
