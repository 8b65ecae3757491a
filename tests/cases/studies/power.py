import math

import numpy as np
from scipy import stats
from statsmodels.stats.power import TTestIndPower, tt_ind_solve_power


# expect enough: verified
#@ ensures power(0.5, result, 0.05) >= 0.8
def enough():
    return 64


# expect one_short: refuted broken-contract
#@ ensures power(0.5, result, 0.05) >= 0.8
def one_short():
    return 63


# expect paired: verified
#@ ensures power(0.5, result, 0.05, "paired") >= 0.8
def paired():
    return 34


# expect one_sided: verified
#@ ensures power(0.5, result, 0.05, "one-sided") >= 0.8
def one_sided():
    return 51


# expect solved: verified
#@ ensures power(0.4, result, 0.05) >= 0.9
def solved():
    return math.ceil(TTestIndPower().solve_power(effect_size=0.4, alpha=0.05, power=0.9))


# expect rounded_down: refuted broken-contract
#@ ensures power(0.4, result, 0.05) >= 0.9
def rounded_down():
    return int(tt_ind_solve_power(effect_size=0.4, alpha=0.05, power=0.9))


# expect at_least: verified
#@ requires len(x) >= 70
#@ ensures power(0.5, result, 0.05) >= 0.8
def at_least(x):
    return len(x)


# expect maybe_fewer: refuted broken-contract
#@ requires len(x) >= 60
#@ ensures power(0.5, result, 0.05) >= 0.8
def maybe_fewer(x):
    return len(x)


# expect observed: refuted observed-power
def observed(x, y):
    p = stats.ttest_ind(x, y).pvalue
    return p, TTestIndPower().solve_power((np.mean(x) - np.mean(y)) / np.std(y), len(x), 0.05)


# expect from_a_pilot: clean
def from_a_pilot(x, y):
    p = stats.ttest_ind(x, y).pvalue
    return p, tt_ind_solve_power((np.mean(x) - np.mean(y)) / np.std(y), alpha=0.05, power=0.8)
