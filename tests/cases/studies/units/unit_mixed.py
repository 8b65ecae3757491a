# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
cells = pd.read_csv("cells.csv")
#@ assume unit(cells, "mouse")
fit = smf.mixedlm("area ~ diet", cells, groups=cells["mouse"]).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "diet[T.fed]") != 0, fit.pvalues["diet[T.fed]"])
