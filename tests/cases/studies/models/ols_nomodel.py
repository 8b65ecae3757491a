# expect <module>: refuted missing-assumption
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ arm + baseline", data=df).fit()
#@ claim belief(effect(fit, "arm") != 0, fit.pvalues["arm"])
