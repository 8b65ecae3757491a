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


# expect least_claimed_in_each_round: refuted
#@ requires sampled(a, X)
#@ requires len(sizes) > 1
#@ ensures all(belief(moved, result) for n in sizes)
def least_claimed_in_each_round(a, sizes):
    return min([p_of(a[:n]) for n in sizes])


# expect best_for_every_hypothesis: refuted
#@ requires sampled(a, X)
#@ requires len(nulls) > 1
#@ ensures familywise([mean(X) != m for m in nulls], result)
def best_for_every_hypothesis(a, nulls):
    ps = [p_of(a, m) for m in nulls]
    return [len(nulls) * min(ps) for m in nulls]


# expect own_for_every_hypothesis: verified
#@ requires sampled(a, X)
#@ ensures familywise([mean(X) != m for m in nulls], result)
def own_for_every_hypothesis(a, nulls):
    return [len(nulls) * p_of(a, m) for m in nulls]


# expect best_decides_for_all: refuted
#@ requires sampled(a, X)
#@ requires len(nulls) > 1
#@ ensures True
def best_decides_for_all(a, nulls):
    ps = [p_of(a, m) for m in nulls]
    for m in nulls:
        if min(ps) < 0.05 / len(ps):
            #@ claim belief(mean(X) != m, 0.05)
            print(m)


# expect looks_added_on_the_way: refuted|unknown
#@ requires sampled(a, X)
#@ requires len(sizes) > 1
#@ ensures belief(moved, result)
def looks_added_on_the_way(a, sizes):
    k, ps = len(sizes), []
    for n in sizes:
        ps.append(p_of(a[:n]))
        if n < 100:
            sizes.append(n + 10)
    return k * min(ps)


# expect assumed_of_the_first_only: refuted|unknown
#@ requires len(trials) > 1
#@ ensures belief(moved, result)
def assumed_of_the_first_only(trials):
    for d in trials:
        #@ assume sampled(d, X)
        break
    return len(trials) * min([p_of(d) for d in trials])


# expect exits_after_the_better: refuted
#@ requires twice(a, b)
#@ ensures True
def exits_after_the_better(a, b):
    import sys
    if p_of(a) < p_of(b):
        #@ claim belief(moved, p_of(a))
        sys.exit()
    #@ claim belief(moved, p_of(b))


# expect typed_in: verified
#@ requires True
#@ ensures belief(moved, result)
def typed_in():
    data = np.array([5.1, 4.9, 6.2, 5.8, 5.5])
    #@ assume sampled(data, X)
    return p_of(data[:4])


# expect typed_in_and_picked: refuted
#@ requires True
#@ ensures belief(moved, result)
def typed_in_and_picked():
    first, second = [5.1, 4.9, 6.2], [4.0, 7.5, 6.1]
    first_is_better = max(first) > max(second)
    #@ assume sampled(first, X) and sampled(second, X)
    return p_of(first) if first_is_better else p_of(second)


# expect base_of_a_view_changed: refuted|unknown
#@ requires True
#@ ensures belief(moved, result)
def base_of_a_view_changed():
    raw = np.loadtxt("data.txt")
    column = raw[:, 0]
    #@ assume sampled(column, X)
    raw += 5
    return p_of(column)


# expect discoveries_as_familywise: refuted multiplicity
#@ requires sampled(a, X)
#@ ensures familywise([mean(X) != m for m in nulls], result)
def discoveries_as_familywise(a, nulls):
    return multipletests([p_of(a, m) for m in nulls], method="fdr_by")[1]


# expect combined_for_each: refuted|unknown
#@ requires sampled(a, X)
#@ ensures familywise([mean(X) != m for m in nulls], result)
def combined_for_each(a, nulls):
    ps = [p_of(a, m) for m in nulls]
    #@ assume independent(ps)
    return [stats.combine_pvalues(ps).pvalue for m in nulls]
