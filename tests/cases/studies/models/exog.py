# expect <module>: verified
import pandas as pd
import statsmodels.api as sm
d = pd.read_csv("w.csv")
X = sm.add_constant(d[["x", "z"]])
fit = sm.OLS(d["y"], X).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "x") != 0, fit.pvalues["x"])
