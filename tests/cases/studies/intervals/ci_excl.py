# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ define differs = mean(New) != mean(Old)
#@ requires arms(x, y)
#@ ensures implies(result, belief(differs, 0.05))
def f(x, y):
    lo, hi = stats.ttest_ind(x, y).confidence_interval()
    return not (lo <= 0 <= hi)
