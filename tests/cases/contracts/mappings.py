# Mappings with any number of entries.
from collections import defaultdict
from itertools import combinations
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population A = Normal(mu_a, var)
#@ population Y[arm] = Normal(mu[arm], var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect filled_in_a_loop: verified
def filled_in_a_loop():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    res = {}
    for a in d.arm.unique():
        res[a] = t_test(d[d.arm == a].y)
    adj = multipletests(list(res.values()), method="holm")[1]
    #@ claim familywise(adj)


# expect filled_and_not_adjusted: refuted multiplicity
def filled_and_not_adjusted():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    res = {}
    for a, g in d.groupby("arm"):
        res[a] = t_test(g.y)
    ps = list(res.values())
    #@ claim familywise(ps)


# expect zipped_with_its_keys: verified
def zipped_with_its_keys():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    res = {a: t_test(g.y) for a, g in d.groupby("arm")}
    adj = dict(zip(res, multipletests(list(res.values()), method="holm")[1]))
    #@ claim familywise(adj.values())


# expect keys_may_repeat: verified
#@ requires sampled(x, A)
#@ ensures familywise(result)
def keys_may_repeat(x, ms):
    res = {}
    for m in ms:
        res[m] = t_test(x, m)
    return multipletests(list(res.values()), method="holm")[1]


# expect keys_collide: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise([mean(A) != m for m in ms], result)
def keys_collide(x, ms):
    res = {}
    for m in ms:
        res[round(m)] = t_test(x, m)
    return [len(res) * res[round(m)] for m in ms]


# expect keyed_by_the_outcome: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise(result)
def keyed_by_the_outcome(x, ms):
    res = {}
    for m in ms:
        res[t_test(x, m) < 0.05] = t_test(x, m)
    return [len(res) * p for p in res.values()]


# expect holds_only_the_hits: refuted|unknown
def holds_only_the_hits():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    res = {}
    for a, g in d.groupby("arm"):
        if t_test(g.y) < 0.05:
            res[a] = t_test(g.y)
    adj = multipletests(list(res.values()), method="holm")[1]
    #@ claim familywise(adj)


# expect holds_rows: verified
def holds_rows():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    res = {}
    for a, g in d.groupby("arm"):
        res[a] = {"n": len(g)}
        res[a]["p"] = t_test(g.y)
    ps = [len(res) * r["p"] for r in res.values()]
    #@ claim familywise(ps)


# expect rows_changed_afterwards: refuted|unknown
def rows_changed_afterwards():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    res = {}
    for a, g in d.groupby("arm"):
        res[a] = {"p": t_test(g.y)}
    for a in res:
        res[a]["p"] = res[a]["p"] / 10
    ps = [len(res) * r["p"] for r in res.values()]
    #@ claim familywise(ps)


# expect keyed_by_text: verified
def keyed_by_text():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    res = {}
    for a, b in combinations(d.arm.unique(), 2):
        res[f"{a} vs {b}"] = stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == b]).pvalue
    adj = {k: p * len(res) for k, p in res.items()}
    #@ claim familywise(adj)


# expect decides_for_each_entry: verified
def decides_for_each_entry():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    res = {a: t_test(g.y) for a, g in d.groupby("arm")}
    for a, p in res.items():
        if p < 0.05 / len(res):
            #@ claim belief(mean(Y[a]) != 0, 0.05)
            print(a)


# expect samples_by_name: verified
#@ requires all(sampled(x, Y[k]) for k, x in groups.items())
#@ ensures familywise(result)
def samples_by_name(groups):
    ps = [t_test(x) for k, x in groups.items()]
    return multipletests(ps, method="holm")[1]


# expect length_may_count_rows: refuted|unknown
#@ requires all(sampled(d[c], Y[c]) for c in d)
#@ ensures familywise(result)
def length_may_count_rows(d):
    return [len(d) * t_test(d[c]) for c in d]


# expect each_pair_of_names: verified
#@ requires all(sampled(x, Y[k]) for k, x in groups.items()) and independent(*groups.values())
#@ ensures familywise(result)
def each_pair_of_names(groups: dict):
    ps = [stats.ttest_ind(groups[a], groups[b]).pvalue for a, b in combinations(groups, 2)]
    return multipletests(ps, method="holm")[1]


#@ requires all(sampled(x, Y[k]) for k, x in groups.items())
#@ ensures familywise(result)
def passes_a_mapping_helper(groups: dict):
    return [len(groups) * t_test(x) for x in groups.values()]


# expect passes_a_mapping: verified
#@ requires sampled(x, Y["a"]) and sampled(y, Y["b"])
#@ ensures familywise(result)
def passes_a_mapping(x, y):
    return passes_a_mapping_helper({"a": x, "b": y})


# expect default_lists: verified
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def default_lists(x, y):
    ps = defaultdict(list)
    ps["a"].append(t_test(x))
    ps["a"].append(t_test(y))
    return 2 * min(ps["a"])


# expect reading_adds_a_key: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def reading_adds_a_key(x, y):
    seen = defaultdict(list)
    seen[abs(x.mean()) > abs(y.mean())]
    return t_test(x) if True in seen else t_test(y)
