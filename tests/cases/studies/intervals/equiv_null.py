# expect f: refuted accepts-null
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ requires arms(x, y)
#@ ensures implies(result, belief(abs(mean(New) - mean(Old)) < 1, 0.05))
def f(x, y):
    return stats.ttest_ind(x, y).pvalue > 0.05
