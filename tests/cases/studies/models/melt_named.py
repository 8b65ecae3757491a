# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
w = pd.read_csv("w.csv")
d = w.melt(value_vars=["a", "b"], var_name="diet", value_name="y")
fit = smf.ols("y ~ diet", d).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "diet[T.b]") != 0, fit.pvalues["diet[T.b]"])
