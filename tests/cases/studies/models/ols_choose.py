# expect <module>: refuted selection
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
a = smf.ols("y ~ arm", data=df).fit()
b = smf.ols("y ~ arm + age", data=df).fit()
#@ assume model(a) and model(b)
p = min(a.pvalues["arm"], b.pvalues["arm"])
#@ claim belief(effect(a, "arm") != 0 or effect(b, "arm") != 0, p)
