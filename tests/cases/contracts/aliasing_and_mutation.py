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


# expect alias: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def alias(a):
    b = a
    return p_of(b)


# expect alias_is_not_independent: refuted wrong-test
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def alias_is_not_independent(a):
    b = a
    return stats.ttest_ind(a, b).pvalue


# expect rebound_to_other: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def rebound_to_other(a, b):
    a = b
    return p_of(a)


# expect rebound_to_selection: refuted wrong-test
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def rebound_to_selection(a):
    a = a[a > 0]
    return p_of(a)


# expect changed_in_place: unknown unsupported
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_in_place(a):
    a[0] = 100
    return p_of(a)


# expect changed_through_alias: unknown unsupported
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_through_alias(a):
    b = a
    b[0] = 100
    return p_of(a)


# expect changed_through_view: unknown unsupported
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_through_view(a):
    view = a[:5]
    view[:] = 100
    return p_of(a)


# expect changed_through_asarray: unknown unsupported
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_through_asarray(a):
    view = np.asarray(a)
    view += 1
    return p_of(a)


# expect changed_through_other_argument: unknown unsupported
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def changed_through_other_argument(a, b):
    b[0] = 100
    return p_of(a)


# expect other_argument_is_another_array: verified
#@ requires twice(a, b)
#@ requires independent(a, b)
#@ ensures belief(moved, result)
def other_argument_is_another_array(a, b):
    b[0] = 100
    return p_of(a)


# expect changed_after_the_test: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_after_the_test(a):
    p = p_of(a)
    a[0] = 100
    return p


# expect sorted_then_cut: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def sorted_then_cut(a):
    a.sort()
    return p_of(a[10:])


# expect sorted_copy_then_cut: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def sorted_copy_then_cut(a):
    return p_of(sorted(a)[10:])


def boost(sample):
    sample += 1


# expect changed_by_helper: refuted|unknown
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def changed_by_helper(a):
    boost(a)
    return p_of(a)


# expect given_to_unknown_code: unknown unsupported
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def given_to_unknown_code(a):
    import lab
    lab.clean(a)
    return p_of(a)


# expect printed_and_plotted: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def printed_and_plotted(a):
    import matplotlib.pyplot as plt
    plt.hist(a)
    print(a, np.mean(a), len(a))
    return p_of(a)


# expect copied: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def copied(a):
    return p_of(np.array(list(a)).copy())


# expect missing_dropped: verified
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def missing_dropped(a):
    return p_of(a[~np.isnan(a)])


# expect list_aliased: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def list_aliased(a, b):
    ps = [p_of(a)]
    same = ps
    n = len(ps)
    same.append(p_of(b))
    return n * min(ps)


# expect list_counted_after: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def list_counted_after(a, b):
    ps = [p_of(a)]
    same = ps
    same += [p_of(b)]
    return len(ps) * min(ps)


# expect list_copied: refuted dropped-test
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def list_copied(a, b):
    ps = [p_of(a)]
    other = list(ps)
    other.append(p_of(b))
    return len(ps) * min(ps)


# expect list_item_replaced: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def list_item_replaced(a, b):
    ps = [2 * p_of(a), 2 * p_of(b)]
    ps[1] = ps[1] / 2
    return min(ps)


# expect list_popped: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def list_popped(a, b):
    ps = [p_of(a), p_of(b)]
    ps.sort()
    ps.pop()
    return len(ps) * min(ps)


# expect list_repeated_not_scaled: refuted selection
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def list_repeated_not_scaled(a, b):
    return min(2 * [p_of(a), p_of(b)])


# expect array_scaled: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def array_scaled(a, b):
    return (2 * np.array([p_of(a), p_of(b)])).min()


# expect array_changed_through_view: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def array_changed_through_view(a, b):
    ps = 2 * np.array([p_of(a), p_of(b)])
    view = ps[:1]
    view[0] = 0.0
    return ps.min()


# expect in_a_dict: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def in_a_dict(a, b):
    ps = {"first": p_of(a)}
    ps["second"] = p_of(b)
    return len(ps) * min(ps.values())


# expect dict_key_reused: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def dict_key_reused(a, b):
    ps = {"trial": p_of(a)}
    ps["trial"] = p_of(b)
    return len(ps) * min(ps.values())


# expect generator_used_twice: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def generator_used_twice(a, b):
    ps = (p_of(d) for d in (a, b))
    least = min(ps)
    return len(list(ps)) * least


# expect closure_rebinds: refuted
#@ requires sampled(a, X)
#@ ensures belief(moved, result)
def closure_rebinds(a):
    p = p_of(a)
    def improve():
        nonlocal p
        p = p / 10
    improve()
    return p


# expect bound_method: refuted|unknown
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def bound_method(a, b):
    ps = [p_of(a)]
    n = len(ps)
    add = ps.append
    add(p_of(b))
    return n * min(ps)


WEIGHTS = [0.5, 0.5]
STEADY = [0.5, 0.5]
LOOKS = 2


def tune():
    weights = WEIGHTS
    weights[0] = 1.0


def relax():
    global LOOKS
    LOOKS = 1


# expect steady_global: verified
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def steady_global(a, b):
    return min(p_of(a) / STEADY[0], p_of(b) / STEADY[1])


# expect global_changed_elsewhere: unknown unsupported
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def global_changed_elsewhere(a, b):
    return min(p_of(a) / WEIGHTS[0], p_of(b) / WEIGHTS[1])


# expect global_rebound_elsewhere: unknown unsupported
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def global_rebound_elsewhere(a, b):
    return LOOKS * min(p_of(a), p_of(b))
