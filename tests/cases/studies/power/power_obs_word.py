# expect f: refuted observed-power
import numpy as np
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ requires arms(x, y)
def f(x, y):
    p = stats.ttest_ind(x, y).pvalue
    d = (np.mean(x) - np.mean(y)) / np.std(x)
    #@ claim power(d, len(x), 0.05) >= 0.8
    return p
