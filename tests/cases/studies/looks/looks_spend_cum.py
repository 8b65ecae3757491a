# expect f: refuted
import numpy as np
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New) and looks(x, [0.5, 1])
#@ ensures implies(result, belief(mean(New) != 0, 0.05))
def f(x):
    for t in (0.5, 1):
        if stats.ttest_1samp(x[: int(len(x) * t)], 0).pvalue < 0.05 * np.log(1 + (np.e - 1) * t):
            return True
    return False
