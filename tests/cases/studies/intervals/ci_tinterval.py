# expect f: verified
import numpy as np
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New)
#@ ensures implies(result, belief(mean(New) > 5, 0.025))
def f(x):
    lo, hi = stats.t.interval(0.95, len(x) - 1, loc=np.mean(x), scale=stats.sem(x))
    return lo > 5
