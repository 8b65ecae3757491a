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


# expect capped_bonferroni: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def capped_bonferroni(x, y, z):
    return np.minimum(np.array([p_of(d) for d in (x, y, z)]) * 3, 1)


# expect off_by_one: refuted multiplicity
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def off_by_one(x, y, z):
    return [2 * p_of(d) for d in (x, y, z)]


# expect out_of_order: refuted
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def out_of_order(x, y, z):
    return multipletests([p_of(d) for d in (y, x, z)], method="holm")[1]


# expect sorted_first: refuted|unknown
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def sorted_first(x, y, z):
    return multipletests(sorted(p_of(d) for d in (x, y, z)), method="holm")[1]


# expect too_few: refuted broken-contract
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def too_few(x, y, z):
    return multipletests([p_of(x), p_of(y)], method="holm")[1]


# expect adjusted_in_two_groups: refuted multiplicity
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def adjusted_in_two_groups(x, y, z):
    return [*multipletests([p_of(x), p_of(y)], method="holm")[1], p_of(z)]


# expect two_groups_share_the_level: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def two_groups_share_the_level(x, y, z):
    return [*(2 * multipletests([p_of(x), p_of(y)], method="holm")[1]), 2 * p_of(z)]


# expect part_of_a_family: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each[:2], result)
def part_of_a_family(x, y, z):
    return multipletests([p_of(d) for d in (x, y, z)], method="holm")[1][:2]


# expect part_of_a_discovery_list: refuted multiplicity
#@ requires arms(x, y, z)
#@ ensures fdr(each[:2], result)
def part_of_a_discovery_list(x, y, z):
    return multipletests([p_of(d) for d in (x, y, z)], method="fdr_bh")[1][:2]


# expect independent_discoveries: verified
#@ requires arms(x, y, z)
#@ ensures fdr(each, result)
def independent_discoveries(x, y, z):
    return multipletests([p_of(d) for d in (x, y, z)], method="fdr_bh")[1]


# expect dependent_discoveries: refuted missing-assumption
#@ requires sampled(x, X) and sampled(y, Y) and sampled(z, Z)
#@ ensures fdr(each, result)
def dependent_discoveries(x, y, z):
    return multipletests([p_of(d) for d in (x, y, z)], method="fdr_bh")[1]


# expect familywise_gives_fdr: verified
#@ requires arms(x, y, z)
#@ ensures fdr(each, result)
def familywise_gives_fdr(x, y, z):
    return [3 * p_of(d) for d in (x, y, z)]


# expect default_method: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def default_method(x, y, z):
    return multipletests([p_of(d) for d in (x, y, z)])[1]


# expect default_method_dependent: refuted missing-assumption
#@ requires sampled(x, X) and sampled(y, Y) and sampled(z, Z)
#@ ensures familywise(each, result)
def default_method_dependent(x, y, z):
    return multipletests([p_of(d) for d in (x, y, z)])[1]


# expect only_promising_adjusted: refuted|unknown
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def only_promising_adjusted(x, y, z):
    ps = [p_of(d) for d in (x, y, z)]
    return multipletests([p for p in ps if p < 0.1], method="holm")[1]


# expect halved_then_adjusted: refuted
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def halved_then_adjusted(x, y, z):
    return multipletests([p_of(d) / 2 for d in (x, y, z)], method="holm")[1]


# expect rejections: verified
#@ requires arms(x, y, z)
#@ ensures all(implies(result[i], belief(each[i], 0.05)) for i in range(3))
def rejections(x, y, z):
    return multipletests([p_of(d) for d in (x, y, z)], alpha=0.05, method="holm")[0]


# expect rejections_at_another_level: refuted
#@ requires arms(x, y, z)
#@ ensures all(implies(result[i], belief(each[i], 0.05)) for i in range(3))
def rejections_at_another_level(x, y, z):
    return multipletests([p_of(d) for d in (x, y, z)], alpha=0.1, method="holm")[0]


# expect raw_decisions: refuted multiplicity
#@ requires arms(x, y, z)
#@ ensures all(implies(result[i], belief(each[i], 0.05)) for i in range(3))
def raw_decisions(x, y, z):
    return [p_of(d) < 0.05 for d in (x, y, z)]


# expect separate_beliefs: verified
#@ requires arms(x, y, z)
#@ ensures belief(each[0], result[0]) and belief(each[1], result[1])
def separate_beliefs(x, y, z):
    return p_of(x), p_of(y)


# expect fixed_sequence: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def fixed_sequence(x, y, z):
    p, q, r = (p_of(d) for d in (x, y, z))
    return [p, max(p, q), max(p, q, r)]


# expect broken_sequence: refuted multiplicity
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def broken_sequence(x, y, z):
    p, q, r = (p_of(d) for d in (x, y, z))
    return [p, max(p, q), max(q, r)]


# expect gatekeeping: verified
#@ requires arms(x, y, z)
#@ ensures implies(result[0], belief(each[0], 0.05)) and implies(result[1], belief(each[1], 0.05))
def gatekeeping(x, y, z):
    first = p_of(x) < 0.05
    return first, first and p_of(y) < 0.05


# expect holm_for_two: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each[:2], result)
def holm_for_two(x, y, z):
    p, q = p_of(x), p_of(y)
    return [max(p, 2 * min(p, q)), max(q, 2 * min(p, q))]


# expect holm_by_hand: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def holm_by_hand(x, y, z):
    ps = [p_of(d) for d in (x, y, z)]
    adjusted, running = [0.0] * 3, 0.0
    for rank, i in enumerate(sorted(range(3), key=lambda i: ps[i])):
        running = max(running, (3 - rank) * ps[i])
        adjusted[i] = min(1.0, running)
    return adjusted


# expect holm_without_running_maximum: refuted|unknown
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def holm_without_running_maximum(x, y, z):
    ps = [p_of(d) for d in (x, y, z)]
    adjusted = [0.0] * 3
    for rank, i in enumerate(np.argsort(ps)):
        adjusted[i] = (3 - rank) * ps[i]
    return adjusted


# expect sidak_by_hand: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def sidak_by_hand(x, y, z):
    return [1 - (1 - p_of(d)) ** 3 for d in (x, y, z)]


# expect sidak_too_weak: refuted|unknown
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def sidak_too_weak(x, y, z):
    return [1 - (1 - p_of(d)) ** 2 for d in (x, y, z)]


# expect sidak_dependent: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def sidak_dependent(a, b):
    return 1 - (1 - min(p_of(a), p_of(b))) ** 2


# expect least_adjusted: verified
#@ requires arms(x, y, z)
#@ ensures belief(any(each), result)
def least_adjusted(x, y, z):
    return min(multipletests([p_of(d) for d in (x, y, z)], method="holm")[1])


# expect names_the_best: refuted
#@ requires arms(x, y, z)
#@ ensures belief(each[result[0]], result[1])
def names_the_best(x, y, z):
    ps = [p_of(d) for d in (x, y, z)]
    return int(np.argmin(ps)), min(ps)


# expect names_the_best_and_pays: verified
#@ requires arms(x, y, z)
#@ ensures belief(each[result[0]], result[1])
def names_the_best_and_pays(x, y, z):
    ps = [p_of(d) for d in (x, y, z)]
    return int(np.argmin(ps)), 3 * min(ps)


# expect both_or_third: verified
#@ requires arms(x, y, z)
#@ ensures belief((each[0] and each[1]) or each[2], result)
def both_or_third(x, y, z):
    return 2 * min(max(p_of(x), p_of(y)), p_of(z))


# expect either_and_third: refuted
#@ requires arms(x, y, z)
#@ ensures belief((each[0] or each[1]) and each[2], result)
def either_and_third(x, y, z):
    return max(min(p_of(x), p_of(y)), p_of(z))


# expect half_of_a_conjunction: refuted untested-claim
#@ requires arms(x, y, z)
#@ ensures belief(each[0] and each[1], result)
def half_of_a_conjunction(x, y, z):
    return p_of(x)


# expect against_control: verified
#@ requires arms(x, y, z)
#@ ensures familywise([mean(Y) != mean(X), mean(Z) != mean(X)], result)
def against_control(x, y, z):
    return stats.dunnett(y, z, control=x).pvalue


# expect tukey_twice: refuted
#@ requires arms(x, y, z)
#@ ensures familywise([mean(X) != mean(Y), mean(X) != mean(Z)], result)
def tukey_twice(x, y, z):
    return [stats.tukey_hsd(x, y).pvalue[0, 1], stats.tukey_hsd(x, z).pvalue[0][1]]


# expect any_number_of_trials: verified
#@ requires all(sampled(d, X) for d in trials) and len(trials) > 0
#@ ensures belief(moved, result)
def any_number_of_trials(trials):
    ps = [p_of(d) for d in trials]
    return len(ps) * min(ps)


# expect best_of_any_number: refuted selection
#@ requires all(sampled(d, X) for d in trials) and len(trials) > 0
#@ ensures belief(moved, result)
def best_of_any_number(trials):
    best = 1.0
    for d in trials:
        best = min(best, p_of(d))
    return best


# expect any_number_decided: verified
#@ requires all(sampled(d, X) for d in trials) and len(trials) > 0
#@ ensures implies(result, belief(moved, 0.05))
def any_number_decided(trials):
    for d in trials:
        if p_of(d) < 0.05 / len(trials):
            return True
    return False


# expect any_number_one_short: refuted
#@ requires all(sampled(d, X) for d in trials) and len(trials) > 1
#@ ensures belief(moved, result)
def any_number_one_short(trials):
    return (len(trials) - 1) * min(p_of(d) for d in trials)
