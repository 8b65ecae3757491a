# expect <module>: refuted|unknown
import pandas as pd
import statsmodels.formula.api as smf
w = pd.read_csv("w.csv")
d = w.melt(id_vars=["arm"], value_vars=["t1", "t2", "t3"], value_name="y")
fit = smf.ols("y ~ arm", d).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "arm[T.b]") != 0, fit.pvalues["arm[T.b]"])
