# Families whose size is not known.
from itertools import combinations
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population A = Normal(mu_a, var)
#@ population Y[arm] = Normal(mu[arm], var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect all_of_them: verified
#@ requires sampled(x, A) and len(ms) > 0
#@ ensures belief(all(mean(A) != m for m in ms), result)
def all_of_them(x, ms):
    return max(t_test(x, m) for m in ms)


# expect all_by_the_least: refuted weak-conjunction
#@ requires sampled(x, A) and len(ms) > 0
#@ ensures belief(all(mean(A) != m for m in ms), result)
def all_by_the_least(x, ms):
    return min(t_test(x, m) for m in ms)


# expect all_levels: verified
def all_levels():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ok = all(t_test(g.y) < 0.05 for _, g in d.groupby("arm"))
    #@ claim implies(ok, belief(all(mean(Y[a]) != 0 for a, g in d.groupby("arm")), 0.05))


# expect all_by_some: refuted|unknown
#@ requires sampled(x, A) and len(ms) > 0
#@ ensures belief(all(mean(A) != m for m in ms), result)
def all_by_some(x, ms):
    return max(t_test(x, m) for m in ms if m > 0)


# expect all_by_the_smaller_ones: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(all(mean(A) != m for m in ms), result)
def all_by_the_smaller_ones(x, ms):
    return max([0.01] + [t_test(x, m) for m in ms if t_test(x, m) < 0.5])


# expect all_if_any: refuted|unknown
#@ requires sampled(x, A)
#@ ensures implies(result, belief(all(mean(A) != m for m in ms), 0.05))
def all_if_any(x, ms):
    return any(t_test(x, m) < 0.05 / len(ms) for m in ms)


#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def passes_a_family_on_helper(x, ms):
    return multipletests([t_test(x, m) for m in ms], method="holm")[1]


# expect passes_a_family_on: verified
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def passes_a_family_on(x, ms):
    return passes_a_family_on_helper(x, ms)


#@ requires sampled(x, A)
#@ ensures fdr([mean(A) != m for m in ms], result)
def passes_discoveries_on_helper(x, ms):
    return multipletests([t_test(x, m) for m in ms], method="fdr_by")[1]


# expect passes_discoveries_on: verified
#@ requires sampled(x, A)
#@ ensures fdr([mean(A) != m for m in ms], result)
def passes_discoveries_on(x, ms):
    return passes_discoveries_on_helper(x, ms)


#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def decides_by_a_callee_helper(x, ms):
    return multipletests([t_test(x, m) for m in ms], method="holm")[1]


# expect decides_by_a_callee: verified
#@ requires sampled(x, A)
def decides_by_a_callee(x, ms):
    for m, p in zip(ms, decides_by_a_callee_helper(x, ms)):
        if p < 0.05:
            #@ claim belief(mean(A) != m, 0.05)
            print(m)


#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def joins_two_families_helper(x, ms):
    return multipletests([t_test(x, m) for m in ms], method="holm")[1]


# expect joins_two_families: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms + ks], result)
def joins_two_families(x, ms: list[float], ks: list[float]):
    return list(joins_two_families_helper(x, ms)) + list(joins_two_families_helper(x, ks))


# expect counts_all_but_the_control: verified
def counts_all_but_the_control():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    arms = [a for a in d.arm.unique() if a != "control"]
    ps = [len(arms) * stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == "control"]).pvalue for a in arms]
    #@ claim familywise(ps)


# expect counts_other_rounds: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise(result)
def counts_other_rounds(x, ms):
    k = len([m for m in ms if m > 0])
    return [k * t_test(x, m) for m in ms]


# expect counts_the_hits: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise(result)
def counts_the_hits(x, ms):
    hits = [t_test(x, m) for m in ms if t_test(x, m) < 0.05]
    return [len(hits) * p for p in hits]


# expect sidak_for_each_level: verified
def sidak_for_each_level():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ps = [t_test(g.y) for _, g in d.groupby("arm")]
    adj = [1 - (1 - p) ** len(ps) for p in ps]
    #@ claim familywise(adj)


# expect sidak_on_one_sample: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise(result)
def sidak_on_one_sample(x, ms):
    return [1 - (1 - t_test(x, m)) ** len(ms) for m in ms]


# expect each_pair_of_a_list: verified
#@ requires all(sampled(x, Y[i]) for i, x in enumerate(xs)) and independent(xs)
#@ ensures familywise(result)
def each_pair_of_a_list(xs):
    ps = [stats.ttest_ind(a, b).pvalue for a, b in combinations(xs, 2)]
    return [min(1, len(ps) * p) for p in ps]


# expect all_of_a_list: verified
#@ requires all(sampled(x, Y[i]) for i, x in enumerate(xs)) and independent(*xs)
#@ ensures familywise([result])
def all_of_a_list(xs):
    return stats.f_oneway(*xs).pvalue


# expect each_with_itself_too: refuted|unknown
#@ requires all(sampled(x, Y[i]) for i, x in enumerate(xs)) and independent(xs)
#@ ensures familywise(result)
def each_with_itself_too(xs):
    ps = [stats.ttest_ind(a, b).pvalue for a in xs for b in xs]
    return [min(1, len(ps) * p) for p in ps]


# expect first_may_be_last: refuted|unknown
#@ requires all(sampled(x, A) for x in xs) and independent(xs) and len(xs) > 0
#@ ensures belief(mean(A) != 0, result)
def first_may_be_last(xs):
    return stats.combine_pvalues([t_test(xs[0]), t_test(xs[-1])]).pvalue
