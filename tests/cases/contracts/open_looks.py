# Looks at the data in loops and recursions that the data end.
import numpy as np
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population A = Normal(mu_a, var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect pays_for_a_range: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def pays_for_a_range(x):
    looks = range(10, len(x), 10)
    for n in looks:
        if t_test(x[:n]) < 0.05 / len(looks):
            return 0.05
    return 1.0


# expect pays_for_a_list: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def pays_for_a_list(x, ns):
    p = 1.0
    for n in ns:
        p = len(ns) * t_test(x[:n])
        if p < 0.05:
            break
    return p


# expect pays_too_little: refuted optional-stopping
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def pays_too_little(x, ns):
    p = 1.0
    for n in ns:
        p = 2 * t_test(x[:n])
        if p < 0.05:
            break
    return p


# expect may_never_look: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def may_never_look(x, ns):
    p = 0.0
    for n in ns:
        p = len(ns) * t_test(x[:n])
    return p


# expect while_not_significant: refuted optional-stopping
#@ requires len(x) == 100
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def while_not_significant(x):
    n = 20
    while n < 100 and t_test(x[:n]) > 0.05:
        n += 20
    return t_test(x[:n])


# expect while_and_pays: verified
#@ requires len(x) == 100
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def while_and_pays(x):
    n = 20
    while n < 100 and t_test(x[:n]) > 0.01:
        n += 20
    return 5 * t_test(x[:n])


# expect while_a_variable_is_large: refuted optional-stopping
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def while_a_variable_is_large(x):
    n, p = 10, 1.0
    while p > 0.05 and n <= len(x):
        p = t_test(x[:n])
        n += 10
    return p


def by_recursion_look(x, n):
    p = t_test(x[:n])
    return p if p < 0.05 or n >= 100 else by_recursion_look(x, n + 25)


# expect by_recursion: refuted optional-stopping
#@ requires len(x) == 100
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def by_recursion(x):
    return by_recursion_look(x, 25)


def returns_a_shared_list_first(box, ks):
    for k in ks:
        return box
    return box


# expect returns_a_shared_list: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def returns_a_shared_list(x, y, ks):
    box = [True]
    same = returns_a_shared_list_first(box, ks)
    box[0] = abs(x.mean()) > abs(y.mean())
    return t_test(x) if same[0] else t_test(y)


# expect gives_a_list_another_name: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def gives_a_list_another_name(x, y, ks):
    box, cur = [True], None
    for k in ks:
        cur = box
    box.append(1)
    cur[0] = abs(x.mean()) > abs(y.mean())
    return t_test(x) if box[0] else t_test(y)


# expect may_have_no_test: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(any(mean(A) != m for m in ms), result)
def may_have_no_test(x, ms):
    return len(ms) * min([1] + [t_test(x, m) for m in ms])


# expect scales_in_place: verified
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def scales_in_place(x, ms):
    ps = [t_test(x, m) for m in ms]
    for i in range(len(ps)):
        ps[i] = min(1, ps[i] * len(ps))
    return ps


# expect scales_the_previous_item: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def scales_the_previous_item(x, ms):
    ps = [t_test(x, m) for m in ms]
    for i in range(len(ps)):
        ps[i] = ps[i - 1] * len(ps)
    return ps


# expect fills_an_array: verified
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def fills_an_array(x, ms):
    ps = np.zeros(len(ms))
    for i, m in enumerate(ms):
        ps[i] = t_test(x, m)
    return np.minimum(ps * len(ms), 1)


# expect fills_an_array_of_integers: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def fills_an_array_of_integers(x, ms):
    ps = np.array([0 for m in ms])
    for i, m in enumerate(ms):
        ps[i] = len(ms) * t_test(x, m)
    return ps


# expect adjusts_what_it_is_given: verified
#@ requires len(ps) == len(ms) and all(pvalue(p, mean(A) != m) for p, m in zip(ps, ms))
#@ ensures familywise([mean(A) != m for m in ms], result)
def adjusts_what_it_is_given(ps, ms):
    return multipletests(ps, method="holm")[1]
