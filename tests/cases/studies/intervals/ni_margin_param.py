# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ requires arms(x, y) and margin > 0
#@ ensures implies(result, belief(mean(New) > mean(Old) - margin, 0.025))
def f(x, y, margin):
    return stats.ttest_ind(x, y).confidence_interval(0.95).low > -margin
