# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ population C = Normal(mu_c, var)
#@ requires sampled(x, New) and sampled(y, Old) and sampled(z, C) and independent(x, y, z)
#@ ensures implies(result[0], belief(mean(New) - mean(C) > -1, 0.05)) and implies(result[1], belief(mean(Old) - mean(C) > -1, 0.05))
def f(x, y, z):
    ci = stats.dunnett(x, y, control=z).confidence_interval(0.95)
    return ci.low[0] > -1, ci.low[1] > -1
