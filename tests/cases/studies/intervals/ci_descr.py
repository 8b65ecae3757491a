# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
from statsmodels.stats.weightstats import DescrStatsW
#@ requires sampled(x, New)
#@ ensures implies(result, belief(mean(New) > 5, 0.025))
def f(x):
    lo, hi = DescrStatsW(x).tconfint_mean(alpha=0.05)
    return lo > 5
