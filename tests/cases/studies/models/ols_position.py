# expect <module>: verified
import pandas as pd
import statsmodels.api as sm
df = pd.read_csv("t.csv")
X = sm.add_constant(df[["dose", "age"]])
fit = sm.OLS(df["y"], X).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "dose") != 0, fit.pvalues["dose"])
