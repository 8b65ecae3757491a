# expect f: refuted
import numpy as np
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ requires arms(x, y)
def f(x, y):
    lo = stats.ttest_ind(x, y).confidence_interval().low
    margin = 0.5 * np.std(y)
    if lo > -margin:
        #@ claim belief(mean(New) - mean(Old) > -margin, 0.025)
        print("ok")
