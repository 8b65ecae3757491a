# Samples that are made from others.
import numpy as np
from scipy import stats

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population U = Unknown()


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect differences_by_comprehension: verified
#@ requires sampled(x, A) and sampled(y, B) and paired(x, y)
#@ ensures belief(mean(A) != mean(B), result)
def differences_by_comprehension(x, y):
    return t_test([a - b for a, b in zip(x, y)])


# expect differences_without_pairing: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
def differences_without_pairing(x, y):
    return t_test([a - b for a, b in zip(x, y)])


# expect missing_values_left_out: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def missing_values_left_out(x):
    return t_test([v for v in x if not np.isnan(v)])


# expect trimmed_by_comprehension: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def trimmed_by_comprehension(x):
    return t_test([v for v in x if v > 0])


# expect pooled: verified
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def pooled(x, y):
    return t_test(np.concatenate([x, y]))


# expect pooled_and_used_again: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def pooled_and_used_again(x, y):
    return stats.combine_pvalues([t_test(np.concatenate([x, y])), t_test(y)]).pvalue


# expect logarithms: verified
#@ requires sampled(np.log(x), A) and sampled(np.log(y), B) and independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
def logarithms(x, y):
    return stats.ttest_ind(np.log(x), np.log(y)).pvalue


# expect two_functions_of_one_sample: refuted|unknown
#@ requires sampled(np.log(x), A) and sampled(np.sqrt(x), B)
#@ ensures belief(mean(A) != mean(B), result)
def two_functions_of_one_sample(x):
    return stats.ttest_ind(np.log(x), np.sqrt(x)).pvalue


# expect split_in_two: verified
#@ requires sampled(x, A) and len(x) >= 20
#@ ensures belief(mean(A) != 0, result)
def split_in_two(x):
    a, b = np.array_split(x, 2)
    return stats.combine_pvalues([t_test(a), t_test(b)], method="stouffer").pvalue


# expect slices_of_what_numpy_read: verified
def slices_of_what_numpy_read():
    x, y = np.loadtxt("a"), np.loadtxt("b")
    #@ assume sampled(x, A) and sampled(y, B) and independent(x, y)
    p = stats.ttest_ind(x[:20], y[:20]).pvalue
    #@ claim belief(mean(A) != mean(B), p)


# expect size_of_an_overlapping_part: refuted|unknown
def size_of_an_overlapping_part():
    raw = np.loadtxt("a")
    x, z = raw[:100], raw[raw > 0]
    #@ assume sampled(x, A) and sampled(z, U)
    p = t_test(x[:10]) if len(z) > 60 else t_test(x[10:])
    #@ claim belief(mean(A) != 0, p)
