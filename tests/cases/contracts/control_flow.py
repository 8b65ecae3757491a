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


# expect swapped_names: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def swapped_names(a, b):
    max = min
    return max(p_of(a), p_of(b))


# expect shadowed_len: refuted selection
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def shadowed_len(a, b):
    def len(_):
        return 1
    ps = [p_of(a), p_of(b)]
    return len(ps) * min(ps)


# expect greatest_of_two: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def greatest_of_two(a, b):
    return max(p_of(a), p_of(b))


# expect least_by_hand: refuted selection
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def least_by_hand(a, b):
    p, q = p_of(a), p_of(b)
    return p if p < q else q


# expect greatest_by_hand: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def greatest_by_hand(a, b):
    p, q = p_of(a), p_of(b)
    if p < q:
        return q
    return p


# expect falls_back_to_one: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def falls_back_to_one(a):
    try:
        p = p_of(a)
    except ValueError:
        p = 1.0
    return p


# expect falls_back_to_zero: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def falls_back_to_zero(a):
    try:
        p = p_of(a)
    except ValueError:
        p = 0.0
    return p


# expect keeps_initial_zero: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def keeps_initial_zero(a):
    p = 0.0
    try:
        p = p_of(a)
    except Exception:
        pass
    return p


# expect retries_by_exception: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def retries_by_exception(a, b):
    try:
        p = p_of(a)
        if p > 0.05:
            raise ValueError
        return p
    except ValueError:
        return p_of(b)


# expect finally_overrides: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def finally_overrides(a):
    try:
        return p_of(a)
    finally:
        return 0.0


# expect validates_input: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def validates_input(a):
    if len(a) < 10:
        raise ValueError("too few")
    assert np.all(np.isfinite(a))
    return p_of(a)


# expect always_raises: refuted may-not-terminate
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def always_raises(a):
    raise ValueError


# expect forgets_to_return: refuted not-a-p-value
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def forgets_to_return(a):
    p = p_of(a)
    if p < 0.05:
        return p


# expect rounded: refuted not-a-p-value
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def rounded(a):
    return round(p_of(a), 2)


# expect rounded_up: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def rounded_up(a):
    return math.ceil(p_of(a) * 1000) / 1000


# expect truncated: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def truncated(a):
    return int(p_of(a))


# expect rounded_for_display: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def rounded_for_display(a):
    p = p_of(a)
    print(f"p = {round(p, 3)} or {p:.2f}")
    return float(p)


# expect rounded_strictly_below: verified
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def rounded_strictly_below(a, b):
    return round(max(p_of(a), p_of(b)), 2) < 0.05


# expect rounded_onto_the_level: refuted
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def rounded_onto_the_level(a, b):
    return round(max(p_of(a), p_of(b)), 2) <= 0.05


# expect floored_at_epsilon: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def floored_at_epsilon(a):
    return max(p_of(a), 1e-16)


# expect capped_below_one: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def capped_below_one(a):
    return min(p_of(a), 0.5)


# expect squared: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def squared(a):
    return p_of(a) ** 2


# expect multiplied: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def multiplied(a, b):
    return p_of(a) * p_of(b)


# expect averaged: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def averaged(a, b):
    return (p_of(a) + p_of(b)) / 3


# expect complement: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def complement(a):
    return 1 - p_of(a)


# expect second_if_first_fails: refuted optional-stopping
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def second_if_first_fails(a, b):
    p = p_of(a)
    return p if p < 0.05 else p_of(b)


# expect fixed_switch: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def fixed_switch(a, b, first):
    if first:
        return p_of(a)
    return p_of(b)


# expect fixed_switch_after_both: refuted dropped-test
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def fixed_switch_after_both(a, b, first):
    p, q = p_of(a), p_of(b)
    return p if first else q


# expect switch_tied_to_data: refuted
#@ requires twice(a, b)
#@ requires first == (np.mean(a) > np.mean(b))
#@ ensures belief(moved, result)
def switch_tied_to_data(a, b, first: bool):
    return p_of(a if first else b)


# expect switch_by_size: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def switch_by_size(a, b):
    return p_of(a if len(a) > len(b) else b)


# expect switch_by_spread: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def switch_by_spread(a, b):
    return p_of(a if np.std(a) < np.std(b) else b)


# expect switch_by_first_value: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def switch_by_first_value(a, b):
    return p_of(a if a[0] > b[0] else b)


# expect counting_while: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def counting_while(a, b):
    samples, i, best = [a, b], 0, 1.0
    while i < len(samples):
        best = min(best, 2 * p_of(samples[i]))
        i += 1
    return best


# expect until_significant: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def until_significant(a):
    n = 10
    while True:
        p = p_of(a[:n])
        if p < 0.05:
            return p
        n += 10


# expect any_adjusted: verified
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def any_adjusted(a, b):
    return any(p_of(d) < 0.05 / 2 for d in (a, b))


# expect any_raw: refuted selection
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def any_raw(a, b):
    return any(p_of(d) < 0.05 for d in (a, b))


# expect all_raw: verified
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def all_raw(a, b):
    return all(p_of(d) < 0.05 for d in (a, b))


# expect inverted_decision: refuted
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def inverted_decision(a, b):
    return max(p_of(a), p_of(b)) > 0.05


# expect level_as_parameter: verified
#@ requires twice(a, b)
#@ requires 0 < alpha < 1
#@ ensures implies(result, belief(moved, alpha))
def level_as_parameter(a, b, alpha):
    return min(p_of(a), p_of(b)) < alpha / 2


# expect level_as_parameter_raw: refuted
#@ requires twice(a, b)
#@ requires 0 < alpha < 1
#@ ensures implies(result, belief(moved, alpha))
def level_as_parameter_raw(a, b, alpha):
    return min(p_of(a), p_of(b)) < alpha


# expect weight_as_parameter: verified
#@ requires twice(a, b)
#@ requires 0 < w < 1
#@ ensures belief(moved, result)
def weight_as_parameter(a, b, w):
    return min(p_of(a) / w, p_of(b) / (1 - w))


# expect weights_too_large: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def weights_too_large(a, b):
    return min(p_of(a) / 0.6, p_of(b) / 0.5)


# expect negative_weight: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def negative_weight(a, b):
    return min(p_of(a) / 2, p_of(b) / -1)


# expect weights_from_data: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def weights_from_data(a, b):
    w = np.std(a) / (np.std(a) + np.std(b))
    return min(p_of(a) / w, p_of(b) / (1 - w))


# expect null_from_data: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def null_from_data(a):
    return p_of(a, np.max(a))


# expect null_as_parameter: verified
#@ requires sampled(a, X)
#@ ensures belief(mean(X) != m, result)
def null_as_parameter(a, m):
    return p_of(a, m)


# expect pretested: refuted pretest
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def pretested(a):
    if stats.shapiro(a).pvalue > 0.05:
        return p_of(a)
    return stats.wilcoxon(a).pvalue


# expect assumption_only_printed: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def assumption_only_printed(a):
    print(stats.shapiro(a).pvalue)
    return p_of(a)


# expect tried_tails: refuted
#@ requires sampled(a, X)
#@ requires planned(mean(X) > 0) and planned(mean(X) < 0)
#@ ensures belief(moved, result)
def tried_tails(a):
    return min(stats.ttest_1samp(a, 0, alternative=s).pvalue for s in ("less", "greater"))


# expect doubled_tails: verified
#@ requires sampled(a, X)
#@ requires planned(mean(X) > 0) and planned(mean(X) < 0)
#@ ensures belief(moved, result)
def doubled_tails(a):
    return 2 * min(stats.ttest_1samp(a, 0, alternative=s).pvalue for s in ("less", "greater"))


# expect halved_by_mean: verified
#@ requires sampled(a, X)
#@ requires planned(mean(X) > 0)
#@ ensures belief(mean(X) > 0, result)
def halved_by_mean(a):
    return p_of(a) / 2 if np.mean(a) > 0 else 1.0


# expect halved_wrong_sign: refuted data-driven-tail
#@ requires sampled(a, X)
#@ requires planned(mean(X) > 0)
#@ ensures belief(mean(X) > 0, result)
def halved_wrong_sign(a):
    t, p = stats.ttest_1samp(a, 0)
    return p / 2 if t < 0 else 1 - p / 2


# expect halved_unplanned: refuted missing-assumption
#@ requires sampled(a, X)
#@ ensures belief(mean(X) > 0, result)
def halved_unplanned(a):
    t, p = stats.ttest_1samp(a, 0)
    return p / 2 if t > 0 else 1 - p / 2


# expect halved_for_two_sided: refuted data-driven-tail
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def halved_for_two_sided(a):
    return p_of(a) / 2


# expect two_sided_read_with_sign: verified
#@ requires sampled(a, X)
#@ ensures belief(mean(X) > 0, result)
def two_sided_read_with_sign(a):
    t, p = stats.ttest_1samp(a, 0)
    return p if t > 0 else 1.0


# expect two_sided_read_as_direction: refuted untested-claim
#@ requires sampled(a, X)
#@ requires planned(mean(X) > 0)
#@ ensures belief(mean(X) > 0, result)
def two_sided_read_as_direction(a):
    return p_of(a)


# expect belief_is_not_knowledge: refuted
#@ requires sampled(a, X)
#@ ensures implies(result < 0.05, known(moved))
def belief_is_not_knowledge(a):
    return p_of(a)


# expect known_needs_no_test: verified
#@ requires sampled(a, X)
#@ requires known(mean(X) > 1)
#@ ensures belief(moved, result)
def known_needs_no_test(a):
    return 0.0


# expect conditioned_on_its_sign: refuted
#@ requires sampled(a, X)
#@ requires np.mean(a) > 0 and planned(mean(X) > 0)
#@ ensures belief(mean(X) > 0, result)
def conditioned_on_its_sign(a):
    return p_of(a) / 2
