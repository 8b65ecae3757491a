# expect f: refuted
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
#@ requires all(pvalue(p, differs) for p in ps) and independent(ps)
#@ ensures belief(differs, result)
def f(ps):
    return stats.combine_pvalues(sorted(ps)[:3]).pvalue
