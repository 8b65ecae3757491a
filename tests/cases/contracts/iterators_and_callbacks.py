# What runs later, or only once, or only in part.
import itertools
from collections import namedtuple
from itertools import combinations
import numpy as np
from scipy import stats
import lab

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect membership_uses_items_up: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def membership_uses_items_up(x, y):
    g = (v for v in [1, 2])
    1 in g
    return len(list(g)) * min(t_test(x), t_test(y))


# expect counts_a_used_iterator: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise(result)
def counts_a_used_iterator(x, ms):
    some = itertools.islice(ms, 10)
    ps = [t_test(x, m) for m in some]
    k = len(list(some))
    return [max(1, k) * p for p in ps]


# expect counts_used_combinations: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise(result)
def counts_used_combinations(x, ms):
    pairs = combinations(ms, 3)
    ps = [t_test(x, m[0]) for m in pairs]
    k = len(list(pairs))
    return [max(1, k) * p for p in ps]


# expect map_that_is_never_run: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def map_that_is_never_run(x, y):
    ps = [2]
    m = map(lambda v: ps.append(v), [1])
    return len(ps) * min(t_test(x), t_test(y))


# expect filter_that_is_never_run: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def filter_that_is_never_run(x, y):
    ps = [0]
    filter(ps.append, [1.0])
    return len(ps) * min(t_test(x), t_test(y))


# expect callback_run_later: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def callback_run_later(x, y):
    k = 2
    def lower():
        nonlocal k
        k = 1
    h = lab.later(lower)
    k = 2
    h.run()
    return k * min(t_test(x), t_test(y))


def fix(v):
    v[0] = 100
    return 0


# expect callback_changes_the_sample: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def callback_changes_the_sample(x):
    stats.bootstrap((x,), fix)
    return t_test(x)


# expect truth_values_added: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A)
#@ ensures implies(result, belief(mean(A) != 0, 0.05))
def truth_values_added(x, y):
    return (t_test(x) < 1) + (t_test(y) < 1) == 1 and t_test(x) < 1 and t_test(y) < 1


# expect key_with_quotes: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures belief(mean(A) != 0, result)
def key_with_quotes(x, y):
    ps = {"a": t_test(x), "'a'": t_test(y)}
    return ps[repr("a")]


#@ requires all(sampled(x, A) for x in groups.values())
#@ ensures belief(mean(A) != 0, result)
def data_choose_the_keys_helper(groups: dict):
    return t_test(groups["a"])


# expect data_choose_the_keys: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def data_choose_the_keys(x, y):
    k = "a" if abs(x.mean()) > abs(y.mean()) else "b"
    return data_choose_the_keys_helper({k: x, ("b" if k == "a" else "a"): y})


# expect least_of_believed_constants: refuted|unknown
def least_of_believed_constants():
    p1, p2 = 0.04, 0.3
    #@ assume belief(mean(A) != 0, p1) and belief(mean(A) != 0, p2)
    p = min(p1, p2)
    #@ claim belief(mean(A) != 0, p)


# expect difference_of_typed_in_arrays: verified
def difference_of_typed_in_arrays():
    before = np.array([1.2, 3.4, 2.2, 5.1])
    after = np.array([1.5, 3.9, 2.1, 5.8])
    diff = after - before
    #@ assume sampled(diff, A)
    p = t_test(diff)
    #@ claim belief(mean(A) != 0, p)


R3 = namedtuple("R3", "a b")


# expect length_of_a_named_tuple: verified
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def length_of_a_named_tuple(x, y):
    r = R3(t_test(x), t_test(y))
    return len(r) * min(r)
