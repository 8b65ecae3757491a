# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv").dropna()
m = smf.ols(formula="y ~ arm + baseline", data=df)
res = m.fit()
#@ assume model(res)
print(res.params["arm"], res.rsquared, res.bse)
if res.pvalues.loc["arm"] < 0.05:
    #@ claim belief(effect(res, "arm") != 0, 0.05)
    print("works")
