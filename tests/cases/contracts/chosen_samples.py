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


# expect one: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def one(a):
    return p_of(a)


# expect picked_for_a_callee: refuted selection
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def picked_for_a_callee(a, b):
    return one(a if a.mean() > b.mean() else b)


# expect promises_the_larger: refuted selection
#@ requires twice(a, b)
#@ ensures sampled(result, X)
def promises_the_larger(a, b):
    return a if a.mean() > b.mean() else b


# expect promises_a_part: verified
#@ requires sampled(a, X)
#@ ensures sampled(result, X)
def promises_a_part(a):
    return a[:50]


# expect changed_through_transpose: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_through_transpose(a):
    view = a.T
    view[0] = 1000
    return p_of(a)


# expect later_trial_changed: refuted|unknown
#@ requires all(sampled(d, X) for d in trials) and len(trials) > 1
#@ ensures belief(moved, result)
def later_trial_changed(trials):
    ps = []
    for d in trials:
        ps.append(p_of(d))
        trials[-1] += 1
    return len(ps) * min(ps)


# expect first_trial: verified
#@ requires all(sampled(d, X) for d in trials) and len(trials) > 1
#@ ensures belief(moved, result)
def first_trial(trials):
    return p_of(trials[0])


# expect best_looking_trial: refuted|unknown
#@ requires all(sampled(d, X) for d in trials) and len(trials) > 1
#@ ensures belief(moved, result)
def best_looking_trial(trials):
    return p_of(trials[int(np.argmax([d.mean() for d in trials]))])


# expect counted_trials: verified
#@ requires all(sampled(d, X) for d in trials) and len(trials) > 1
#@ ensures belief(moved, result)
def counted_trials(trials):
    best, k = 1.0, 0
    for d in trials:
        best = min(best, p_of(d))
        k += 1
    return k * best


# expect combined_trials: verified
#@ requires all(sampled(d, X) for d in trials) and independent(*trials)
#@ ensures belief(moved, result)
def combined_trials(trials):
    return stats.combine_pvalues([p_of(d) for d in trials]).pvalue


# expect first_trial_combined_often: refuted|unknown
#@ requires all(sampled(d, X) for d in trials) and independent(*trials) and len(trials) > 1
#@ ensures belief(moved, result)
def first_trial_combined_often(trials):
    return stats.combine_pvalues([p_of(trials[0]) for d in trials]).pvalue


# expect margin_added: verified
#@ requires arms(x, y, z)
#@ requires planned(mean(X) - mean(Y) > -margin)
#@ ensures belief(mean(X) - mean(Y) > -margin, result)
def margin_added(x, y, z, margin):
    return stats.ttest_ind(x + margin, y, alternative="greater").pvalue


# expect margin_added_to_itself: refuted
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) != mean(Y), result)
def margin_added_to_itself(x, y, z):
    return stats.ttest_ind(x + 1, x).pvalue


# expect within_a_margin: verified
#@ requires arms(x, y, z)
#@ requires planned(mean(X) - mean(Y) > -1) and planned(mean(X) - mean(Y) < 1)
#@ ensures belief(abs(mean(X) - mean(Y)) < 1, result)
def within_a_margin(x, y, z):
    above = stats.ttest_ind(x + 1, y, alternative="greater").pvalue
    return max(above, stats.ttest_ind(x - 1, y, alternative="less").pvalue)


# expect one_end_of_a_margin: refuted
#@ requires arms(x, y, z)
#@ requires planned(mean(X) - mean(Y) > -1)
#@ ensures belief(abs(mean(X) - mean(Y)) < 1, result)
def one_end_of_a_margin(x, y, z):
    return stats.ttest_ind(x + 1, y, alternative="greater").pvalue


# expect in_minutes: verified
#@ requires sampled(a, X)
#@ ensures belief(mean(X) != 120, result)
def in_minutes(a):
    return p_of(a / 60, 2)


# expect one_arm_in_minutes: refuted
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) / 60 != mean(Y), result)
def one_arm_in_minutes(x, y, z):
    return stats.ttest_ind(x / 60, y).pvalue


# expect effect_size_printed: verified
#@ requires arms(x, y, z)
#@ ensures belief(mean(X) != mean(Y), result)
def effect_size_printed(x, y, z):
    print((x.mean() - y.mean()) / np.sqrt((x.var() + y.var()) / (len(x) + len(y) - 2)), x.std() / np.sqrt(len(x)))
    return stats.ttest_ind(x, y).pvalue


# expect simes: verified
#@ requires arms(x, y, z)
#@ ensures belief(any(each), result)
def simes(x, y, z):
    return min(multipletests([p_of(d) for d in (x, y, z)], method="fdr_bh")[1])


# expect simes_for_a_part: refuted
#@ requires arms(x, y, z)
#@ ensures belief(each[0] or each[1], result)
def simes_for_a_part(x, y, z):
    return min(multipletests([p_of(d) for d in (x, y, z)], method="fdr_bh")[1][:2])


# expect combines: verified
#@ requires pvalue(p, moved) and pvalue(q, moved) and independent([p, q])
#@ ensures belief(moved, result)
def combines(p, q):
    return stats.combine_pvalues([p, q]).pvalue


# expect hands_on_two: verified
#@ requires twice(a, b)
#@ requires independent(a, b)
#@ ensures belief(moved, result)
def hands_on_two(a, b):
    return combines(p_of(a), p_of(b))


# expect hands_on_one_twice: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def hands_on_one_twice(a):
    return combines(p_of(a), p_of(a))


# expect longer_survival: verified
#@ requires arms(x, y, z)
#@ requires planned(X > Y)
#@ ensures belief(X > Y, result)
def longer_survival(x, y, z):
    return stats.logrank(x, y, alternative="less").pvalue


# expect greater_hazard_read_as_survival: refuted
#@ requires arms(x, y, z)
#@ requires planned(X > Y)
#@ ensures belief(X > Y, result)
def greater_hazard_read_as_survival(x, y, z):
    return stats.logrank(x, y, alternative="greater").pvalue
