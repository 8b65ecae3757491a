import math
from itertools import combinations

import numpy as np
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population X = Normal(mu, var)
#@ population Y = Normal(mu_y, var)
#@ population Z = Normal(mu_z, var)
#@ define moved = mean(X) != 0
#@ define twice(a, b) = sampled(a, X) and sampled(b, X)
#@ define arms(x, y, z) = sampled(x, X) and sampled(y, Y) and sampled(z, Z) and independent(x, y, z)
#@ define each = [mean(X) != 0, mean(Y) != 0, mean(Z) != 0]


def p_of(sample, null=0):
    return stats.ttest_1samp(sample, null).pvalue


# expect swapped_order: verified
#@ requires arms(x, y, z)
#@ requires planned(mean(X) > mean(Y))
#@ ensures belief(mean(X) > mean(Y), result)
def swapped_order(x, y, z):
    return stats.ttest_ind(y, x, alternative="less").pvalue


# expect swapped_order_same_tail: refuted
#@ requires arms(x, y, z)
#@ requires planned(mean(X) > mean(Y))
#@ ensures belief(mean(X) > mean(Y), result)
def swapped_order_same_tail(x, y, z):
    return stats.ttest_ind(y, x, alternative="greater").pvalue


# expect swapped_by_keyword: verified
#@ requires arms(x, y, z)
#@ requires planned(mean(X) > mean(Y))
#@ ensures belief(mean(X) > mean(Y), result)
def swapped_by_keyword(x, y, z):
    return stats.ttest_ind(b=y, a=x, alternative="greater").pvalue


# expect wrong_pair: refuted untested-claim
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) != mean(Y), result)
def wrong_pair(x, y, z):
    return stats.ttest_ind(x, z).pvalue


# expect three_results: verified
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) != mean(Y), result)
def three_results(x, y, z):
    from statsmodels.stats.weightstats import ttest_ind
    _, p, _ = ttest_ind(x, y)
    return p


# expect last_of_three_results: refuted not-a-p-value
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) != mean(Y), result)
def last_of_three_results(x, y, z):
    import statsmodels.api as sm
    return sm.stats.ttest_ind(x, y)[-1]


# expect bare_import: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def bare_import(a):
    import scipy
    return scipy.stats.ttest_1samp(a, popmean=0)[1]


# expect renamed_import: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def renamed_import(a):
    from scipy.stats import ttest_1samp as student
    return student(a, **{"popmean": 0}).pvalue


# expect other_library_same_name: unknown unsupported
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def other_library_same_name(a):
    from lab.stats import ttest_1samp
    return ttest_1samp(a, 0).pvalue


# expect trimmed: unknown unsupported
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) != mean(Y), result)
def trimmed(x, y, z):
    return stats.ttest_ind(x, y, trim=0.2).pvalue


# expect option_as_parameter: verified
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) != mean(Y), result)
def option_as_parameter(x, y, z, pooled):
    return stats.ttest_ind(x, y, equal_var=pooled).pvalue


# expect option_from_pretest: refuted pretest
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) != mean(Y), result)
def option_from_pretest(x, y, z):
    return stats.ttest_ind(x, y, equal_var=stats.levene(x, y).pvalue > 0.05).pvalue


# expect halves_combined: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def halves_combined(a):
    return stats.combine_pvalues([p_of(a[:50]), p_of(a[50:])]).pvalue


# expect overlapping_halves_combined: refuted missing-assumption
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def overlapping_halves_combined(a):
    return stats.combine_pvalues([p_of(a[:60]), p_of(a[40:])]).pvalue


# expect interleaved_combined: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def interleaved_combined(a):
    return stats.combine_pvalues([p_of(a[::2]), p_of(a[1::2])]).pvalue


# expect same_p_combined: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def same_p_combined(a):
    return stats.combine_pvalues([p_of(a), p_of(a)]).pvalue


# expect cut_by_data: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def cut_by_data(a):
    return p_of(a[: np.argmax(a)])


# expect position_repeated: refuted wrong-test
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def position_repeated(a):
    return p_of(a[[0, 0, 1, 2]])


# expect repeated_list: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def repeated_list(a):
    return p_of(list(a) * 2)


# expect added_to_itself: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def added_to_itself(a):
    return p_of(a + a)


# expect absolute_values: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def absolute_values(a):
    return p_of(np.abs(a))


# expect filtered_by_comprehension: refuted wrong-test
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def filtered_by_comprehension(a):
    return p_of([v for v in a if v > -1])


# expect shifted: verified
#@ requires sampled(a, X)
#@ ensures belief(mean(X) != 3, result)
def shifted(a):
    return p_of(a - 3)


# expect shifted_and_misread: refuted untested-claim
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def shifted_and_misread(a):
    return p_of(a - 3)


# expect differences_of_pairs: verified
#@ requires sampled(x, X) and sampled(y, Y) and paired(x, y)
#@ ensures belief(mean(X) != mean(Y), result)
def differences_of_pairs(x, y, z):
    return p_of(x - y)


# expect pairs_misaligned: refuted
#@ requires sampled(x, X) and sampled(y, Y) and paired(x, y)
#@ ensures belief(mean(X) != mean(Y), result)
def pairs_misaligned(x, y, z):
    return stats.ttest_rel(x[1:], y[:-1]).pvalue


# expect paired_test_on_groups: refuted wrong-test
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) != mean(Y), result)
def paired_test_on_groups(x, y, z):
    return stats.ttest_rel(x, y).pvalue


# expect independence_unstated: refuted missing-assumption
#@ requires sampled(x, X) and sampled(y, Y)
#@ ensures belief(mean(X) != mean(Y), result)
def independence_unstated(x, y, z):
    return stats.ttest_ind(x, y).pvalue


# expect pairwise_is_not_mutual: refuted missing-assumption
#@ requires sampled(x, X) and sampled(y, Y) and sampled(z, Z)
#@ requires independent(x, y) and independent(y, z) and independent(x, z)
#@ ensures belief(mean(X) != mean(Y) or mean(X) != mean(Z), result)
def pairwise_is_not_mutual(x, y, z):
    return stats.f_oneway(x, y, z).pvalue


# expect independent_of_itself: refuted vacuous-contract
#@ requires sampled(a, X)
#@ requires independent(a, a)
#@ ensures belief(moved, result)
def independent_of_itself(a):
    return 0.0


# expect independent_and_overlapping: refuted vacuous-contract
#@ requires sampled(a, X)
#@ requires independent(a[:60], a[40:])
#@ ensures belief(moved, result)
def independent_and_overlapping(a):
    return 0.0


# expect independent_and_paired: refuted vacuous-contract
#@ requires twice(a, b)
#@ requires independent(a, b) and paired(a, b)
#@ ensures belief(moved, result)
def independent_and_paired(a, b):
    return 0.0


# expect impossible_size: refuted vacuous-contract
#@ requires sampled(a, X)
#@ requires len(a) > 10 and len(a) < 11
#@ ensures belief(moved, result)
def impossible_size(a):
    return 0.0


# expect impossible_chain: refuted vacuous-contract
#@ requires sampled(a, X)
#@ requires known(mean(X) > mean(Y)) and known(mean(Y) > mean(Z)) and known(mean(Z) > mean(X))
#@ ensures belief(moved, result)
def impossible_chain(a):
    return 0.0


# expect negative_variance: refuted vacuous-contract
#@ requires sampled(a, X)
#@ requires known(variance(X) < 0)
#@ ensures belief(moved, result)
def negative_variance(a):
    return 0.0


# expect requires_false: refuted vacuous-contract
#@ requires sampled(a, X)
#@ requires False
#@ ensures belief(moved, result)
def requires_false(a):
    return 0.0


# expect through_knowledge: verified
#@ requires sampled(a, X)
#@ requires known(mean(Y) >= mean(X)) and planned(mean(X) > 0)
#@ ensures belief(mean(Y) > 0, result)
def through_knowledge(a):
    return stats.ttest_1samp(a, 0, alternative="greater").pvalue
