# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ requires sampled(x, New) and sampled(y, Old) and paired(x, y)
#@ ensures implies(result, belief(correlation(New, Old) > 0.3, 0.025))
def f(x, y):
    return stats.pearsonr(x, y).confidence_interval(0.95).low > 0.3
