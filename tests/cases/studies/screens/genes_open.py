# expect f: verified
from scipy import stats
from statsmodels.stats.multitest import multipletests
#@ population Expr[gene] = Normal(mu[gene], var[gene])
#@ requires all(sampled(rows[g], Expr[g]) for g in range(len(rows))) and independent(rows)
#@ ensures fdr(result)
def f(rows):
    ps = [stats.ttest_1samp(row, 0).pvalue for row in rows]
    return multipletests(ps, method="fdr_bh")[1]
