# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ requires arms(x, y)
#@ ensures implies(result, belief(mean(New) - mean(Old) > -2, 0.025))
def f(x, y):
    ci = stats.ttest_ind(x, y).confidence_interval(confidence_level=0.95)
    return ci[0] > -2
