# expect f: verified
import numpy as np
from scipy import stats
#@ population Y[e] = Normal(mu[e], var)
#@ requires all(sampled(xs[i], Y[i]) for i in range(len(xs)))
#@ ensures familywise([mean(Y[i]) != 0 for i in range(len(xs))], result)
def f(xs):
    return np.maximum.accumulate([stats.ttest_1samp(x, 0).pvalue for x in xs])
