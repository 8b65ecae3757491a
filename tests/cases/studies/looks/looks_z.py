# expect f: verified
import numpy as np
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ define differs = mean(New) != mean(Old)
#@ requires arms(x, y) and looks([x, y], [0.5, 1]) and large_sample(x, y)
#@ ensures implies(result, belief(differs, 0.05))
def f(x, y):
    for t in (0.5, 1.0):
        z = stats.ttest_ind(x[: int(t * len(x))], y[: int(t * len(y))]).statistic
        if abs(z) > 1.977 / np.sqrt(t):
            return True
    return False
