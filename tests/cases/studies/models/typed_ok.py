# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
d = pd.DataFrame({"g": ["a", "a", "a", "b", "b", "b"], "x": [1, 2, 3, 4, 5, 6], "y": [2.1, 9.0, 3.2, 4.4, 0.1, 6.2]})
fit = smf.ols("y ~ g + x", d).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "x") != 0, fit.pvalues["x"])
