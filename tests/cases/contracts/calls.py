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


# expect one_at: verified
#@ requires sampled(a, X)
#@ ensures belief(mean(X) != m, result)
def one_at(a, m):
    return p_of(a, m)


# expect below: verified
#@ requires sampled(a, X)
#@ ensures implies(result, belief(moved, level))
def below(a, level):
    return p_of(a) < level


# expect three: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def three(x, y, z):
    return [3 * p_of(d) for d in (x, y, z)]


# expect cheats: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def cheats(a):
    return p_of(a) / 10


# expect passes_on: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def passes_on(a):
    return one(a)


# expect source_unstated: refuted missing-assumption
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def source_unstated(a, b):
    return one(b)


# expect wrong_source: refuted
#@ requires arms(x, y, z)
#@ ensures belief(moved, result)
def wrong_source(x, y, z):
    return one(y)


# expect best_of_two_calls: refuted selection
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def best_of_two_calls(a, b):
    return min(one(a), one(b))


# expect pays_for_two_calls: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def pays_for_two_calls(a, b):
    return 2 * min(one(a), one(b))


# expect drops_a_call: refuted dropped-test
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def drops_a_call(a, b):
    one(a)
    return one(b)


# expect call_and_test: refuted selection
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def call_and_test(a, b):
    return min(one(a), p_of(b))


# expect constant_null: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def constant_null(a):
    return one_at(a, 0)


# expect observed_null: refuted
#@ requires sampled(a, X)
#@ ensures belief(mean(X) != np.max(a), result)
def observed_null(a):
    return one_at(a, np.max(a))


# expect splits_the_level: verified
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def splits_the_level(a, b):
    return below(a, 0.025) or below(b, 0.025)


# expect splits_unevenly: verified
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def splits_unevenly(a, b):
    return below(a, 0.04) or below(b, 0.01)


# expect overspends: refuted
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def overspends(a, b):
    return below(a, 0.04) or below(b, 0.02)


# expect level_from_data: refuted
#@ requires twice(a, b)
#@ ensures implies(result, belief(moved, 0.05))
def level_from_data(a, b):
    return below(a, p_of(b))


# expect family_passed_on: verified
#@ requires arms(x, y, z)
#@ ensures familywise(each, result)
def family_passed_on(x, y, z):
    return three(x, y, z)


# expect least_of_a_family: verified
#@ requires arms(x, y, z)
#@ ensures belief(any(each), result)
def least_of_a_family(x, y, z):
    ps = three(x, y, z)
    return min(ps[0], ps[1], ps[2])


# expect trusts_a_broken_callee: unknown unsupported
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def trusts_a_broken_callee(a):
    return cheats(a)


# expect calls_itself: unknown may-not-terminate
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def calls_itself(a):
    return calls_itself(a)


# expect changes_its_argument: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changes_its_argument(a):
    p = p_of(a)
    a += 1
    return p


# expect after_a_change: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def after_a_change(a):
    changes_its_argument(a)
    return 2 * one(a)


# expect outside_p_value: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def outside_p_value(a):
    import lab
    p = lab.test(a)
    #@ assume pvalue(p, moved) because "an exact permutation test"
    return p


# expect assumed_after_cleaning: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def assumed_after_cleaning(a):
    import lab
    cleaned = lab.clean(a)
    #@ assume sampled(cleaned, X) because "only unit conversions"
    return p_of(cleaned)


# expect assumed_where_significant: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def assumed_where_significant(a):
    p = p_of(a)
    if p < 0.5:
        #@ assume known(moved)
        return 0.0
    return p


# expect draft: conditional
#@ requires sampled(a, X) because "TODO"
#@ ensures belief(moved, result)
def draft(a):
    return p_of(a)


# expect own_study: verified
#@ ensures belief(moved, result)
def own_study(path):
    data = np.loadtxt(path)
    #@ assume sampled(data, X)
    return p_of(data)


# expect one_study_twice: refuted missing-assumption
#@ ensures belief(moved, result)
def one_study_twice():
    return stats.combine_pvalues([own_study("a.txt"), own_study("a.txt")]).pvalue
