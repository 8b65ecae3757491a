# expect f: verified
from scipy import stats
from statsmodels.stats.multitest import multipletests
#@ population Expr[gene] = Normal(mu[gene], var[gene])
#@ requires all(sampled(rows[g], Expr[g]) for g in range(2000))
#@ requires len(rows) == 2000
#@ ensures fdr([mean(Expr[g]) != 0 for g in range(2000)], result)
def f(rows):
    ps = [stats.ttest_1samp(rows[g], 0).pvalue for g in range(2000)]
    return multipletests(ps, method="fdr_by")[1]
