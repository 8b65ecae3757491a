# expect f: verified
import numpy as np
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ define differs = mean(New) != mean(Old)
#@ requires arms(x, y) and len(x) == 200 and len(y) == 200 and looks([x, y], [0.25, 0.5, 0.75, 1]) and large_sample(x, y)
#@ ensures implies(result, belief(differs, 0.05))
def f(x, y):
    for k in range(1, 5):
        n = 50 * k
        if abs(stats.ttest_ind(x[:n], y[:n]).statistic) > 2.024 * np.sqrt(4 / k):
            return True
    return False
