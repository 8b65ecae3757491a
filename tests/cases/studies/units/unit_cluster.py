# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
cells = pd.read_csv("cells.csv")
#@ assume unit(cells, "mouse")
fit = smf.ols("area ~ diet", cells).fit(cov_type="cluster", cov_kwds={"groups": cells["mouse"]})
#@ assume model(fit)
#@ claim belief(effect(fit, "diet[T.fed]") != 0, fit.pvalues["diet[T.fed]"])
