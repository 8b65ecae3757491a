# The short form of familywise reads a mixture of p-values as evidence for all of their hypotheses.
import itertools
import numpy as np
from scipy import stats

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population C = Normal(mu_c, var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect two_behind_one_gate: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise(result)
def two_behind_one_gate(x, y, z):
    a, b, c = t_test(x), t_test(y), t_test(z)
    return [a, max(a, b), max(a, c)]


# expect two_added_to_one: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise(result)
def two_added_to_one(x, y, z):
    a, b, c = t_test(x), t_test(y), t_test(z)
    return [a, a + b, a + c]


# expect two_behind_a_choice: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise(result)
def two_behind_a_choice(x, y, z):
    a = t_test(x)
    return [a] + [p if p > 2 * a else 2 * a for p in (t_test(y), t_test(z))]


# expect fixed_sequence: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise(result)
def fixed_sequence(x, y, z):
    a, b, c = t_test(x), t_test(y), t_test(z)
    return [a, max(a, b), max(a, b, c)]


# expect level_split_behind_the_gate: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise(result)
def level_split_behind_the_gate(x, y, z):
    a, b, c = t_test(x), t_test(y), t_test(z)
    return [a, max(a, 2 * b), max(a, 2 * c)]


# expect sorted_and_multiplied: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise(result)
def sorted_and_multiplied(x, y, z):
    return [3 * p for p in sorted([t_test(x), t_test(y), t_test(z)])]


# expect sidak_level: verified
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
#@ ensures implies(result, belief(mean(A) != 0 or mean(B) != 0, 0.05))
def sidak_level(x, y):
    return min(t_test(x), t_test(y)) < 1 - (1 - 0.05) ** (1 / 2)


# expect sidak_level_for_too_few: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures implies(result, belief(mean(A) != 0 or mean(B) != 0 or mean(C) != 0, 0.05))
def sidak_level_for_too_few(x, y, z):
    return min(t_test(x), t_test(y), t_test(z)) < 1 - 0.95 ** (1 / 2)


# expect running_maximum: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise([mean(A) != 0, mean(B) != 0, mean(C) != 0], result)
def running_maximum(x, y, z):
    return list(itertools.accumulate([t_test(x), t_test(y), t_test(z)], max))


# expect holm_by_hand: verified
#@ requires sampled(x, A) and sampled(y, B) and sampled(z, C) and independent(x, y, z)
#@ ensures familywise([mean(A) != 0, mean(B) != 0, mean(C) != 0], result)
def holm_by_hand(x, y, z):
    ps = np.array([t_test(x), t_test(y), t_test(z)])
    order = np.argsort(ps)
    adj = np.empty(3)
    adj[order] = np.maximum.accumulate(ps[order] * (3 - np.arange(3)))
    return np.minimum(adj, 1)
