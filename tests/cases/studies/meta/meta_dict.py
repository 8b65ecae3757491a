# expect <module>: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define differs = mean(New) != mean(Old)
studies = {"oslo": 0.04, "lima": 0.3, "pune": 0.11}
ps = list(studies.values())
#@ assume all(pvalue(p, differs) for p in ps) and independent(ps)
stat, p = stats.combine_pvalues(ps, method="mudholkar_george")
#@ claim belief(differs, p)
