import numpy as np
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population A = Normal(a, v)
#@ population B = Normal(b, v)
#@ population C = Normal(c, v)
#@ define effects = sum(mean(P) != 0 for P in [A, B, C])


def tested(*samples):
    return [stats.ttest_1samp(sample, 0).pvalue for sample in samples]


# expect second_least_doubled: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C)
#@ ensures belief(effects >= 2, result)
def second_least_doubled(x, y, z):
    return 2 * sorted(tested(x, y, z))[1]


# expect median_doubled: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C)
#@ ensures belief(effects > 1, result)
def median_doubled(x, y, z):
    return 2 * np.median(tested(x, y, z))


# expect two_rejected: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C)
#@ ensures implies(result, belief(effects >= 2, 0.05))
def two_rejected(x, y, z):
    return multipletests(tested(x, y, z), method="holm")[0].sum() >= 2


# expect all_three: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C)
#@ ensures belief(effects == 3, result)
def all_three(x, y, z):
    return max(tested(x, y, z))


# expect second_least: refuted
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C)
#@ ensures belief(effects >= 2, result)
def second_least(x, y, z):
    return sorted(tested(x, y, z))[1]


# expect median_alone: refuted
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C)
#@ ensures belief(effects >= 1, result)
def median_alone(x, y, z):
    return np.median(tested(x, y, z))


# expect least_tripled: refuted
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C)
#@ ensures belief(effects >= 2, result)
def least_tripled(x, y, z):
    return 3 * min(tested(x, y, z))


# expect exactly_two: refuted
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C)
#@ ensures belief(effects == 2, result)
def exactly_two(x, y, z):
    return 2 * sorted(tested(x, y, z))[1]
