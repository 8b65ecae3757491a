# expect <module>: refuted|unknown
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
cells = pd.read_csv("cells.csv")
#@ assume unit(cells, "mouse")
fit = smf.ols("area ~ diet + np.log(mouse)", cells).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "diet[T.fed]") != 0, fit.pvalues["diet[T.fed]"])
