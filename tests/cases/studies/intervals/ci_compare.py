# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
from statsmodels.stats.weightstats import DescrStatsW, CompareMeans
#@ requires arms(x, y)
#@ ensures implies(result, belief(mean(New) - mean(Old) > -1, 0.025))
def f(x, y):
    lo, hi = CompareMeans(DescrStatsW(x), DescrStatsW(y)).tconfint_diff(usevar="unequal")
    return lo > -1
