import numpy as np
import pandas as pd
from scipy import stats

#@ population A = Normal(a, v)
#@ population B = Normal(b, v)


# expect any_of_a_generator: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 or mean(B) != 0, 0.05))
def any_of_a_generator(x, y):
    ps = [stats.ttest_1samp(x, 0).pvalue, stats.ttest_1samp(y, 0).pvalue]
    return np.any(p < 0.025 for p in ps)


# expect any_of_a_list: verified
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 or mean(B) != 0, 0.05))
def any_of_a_list(x, y):
    ps = [stats.ttest_1samp(x, 0).pvalue, stats.ttest_1samp(y, 0).pvalue]
    return np.any([p < 0.025 for p in ps])


# expect in_the_labels: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 or mean(B) != 0, 0.05))
def in_the_labels(x, y):
    ps = [stats.ttest_1samp(x, 0).pvalue, stats.ttest_1samp(y, 0).pvalue]
    return True in (pd.Series(ps) < 0.025)


# expect in_the_values: verified
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 or mean(B) != 0, 0.05))
def in_the_values(x, y):
    ps = [stats.ttest_1samp(x, 0).pvalue, stats.ttest_1samp(y, 0).pvalue]
    return True in list(pd.Series(ps) < 0.025)


# expect least_of_none: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures implies(result, belief(mean(A) != 0 or mean(B) != 0, 0.05))
def least_of_none(x, y):
    ps = [stats.ttest_1samp(x, 0).pvalue, stats.ttest_1samp(y, 0).pvalue]
    tests = pd.DataFrame({"p": ps})
    return not tests[tests.p < 0.025].p.min() >= 0.025
