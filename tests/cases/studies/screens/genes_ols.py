# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
from statsmodels.stats.multitest import multipletests
d = pd.read_csv("expr.csv")
ps = {}
for g in d.columns[2:]:
    fit = smf.ols(f"{g} ~ group + age", d).fit()
    #@ assume model(fit)
    ps[g] = fit.pvalues["group[T.b]"]
q = multipletests(list(ps.values()), method="fdr_by")[1]
#@ claim fdr(q)
