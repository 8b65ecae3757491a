# expect <module>: refuted|unknown
import pandas as pd
import statsmodels.formula.api as smf

d = pd.read_csv("d.csv")
d["best"] = d[d.corr().y.abs().drop("y").idxmax()]
fit = smf.ols("y ~ best", d).fit()
#@ assume model(fit)
p = fit.pvalues["best"]
#@ claim belief(effect(fit, "best") != 0, p)
