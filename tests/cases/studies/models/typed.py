# expect <module>: refuted|unknown
import pandas as pd
import statsmodels.formula.api as smf
d = pd.DataFrame({"x": [1, 2, 3, 4, 5, 6], "y": [2.1, 9.0, 3.2, 4.4, 0.1, 6.2]})
fit = smf.ols("y ~ x", d[d.y > 1]).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "x") != 0, fit.pvalues["x"])
