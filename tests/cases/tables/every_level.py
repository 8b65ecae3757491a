# What is assumed of every level holds of each, and a fix says it so that it can be pasted.
# expect-text: #@ assume sampled(d["y"], Y, by=d["arm"])
# expect-text: #@ requires all(large_sample(item) for item in xs)
# expect-text: #@ requires all(planned(mean(Y[level]) > 0) for level in d["arm"].unique())
# expect-text: #@ requires all(sampled(groups[key], U) for key in groups)
from itertools import combinations
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population U = Unknown()
#@ population Y[arm] = Normal(mu[arm], var)
#@ population M[k] = Unknown()


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect planned_for_each: verified
def planned_for_each():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    #@ assume all(planned(mean(Y[a]) > mean(Y["c"])) for a in d.arm.unique())
    ps = [stats.ttest_ind(g.y, d[d.arm == "c"].y, alternative="greater").pvalue for a, g in d[d.arm != "c"].groupby("arm")]
    adj = multipletests(ps, method="holm")[1]
    #@ claim familywise(adj)


# expect planned_for_some: refuted missing-assumption
def planned_for_some():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    #@ assume all(planned(mean(Y[a]) > 0) for a in d[d.arm != "c"].arm.unique())
    ps = [stats.ttest_1samp(g.y, 0, alternative="greater").pvalue for a, g in d.groupby("arm")]
    adj = multipletests(ps, method="holm")[1]
    #@ claim familywise(adj)


# expect normal_with_one_variance: verified
def normal_with_one_variance():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, M, by=d.arm) and all(known(normal(M[a])) for a in d.arm.unique())
    #@ assume all(known(variance(M[a]) == variance(M[b])) for a, b in combinations(d.arm.unique(), 2))
    p = stats.f_oneway(*[g.y for a, g in d.groupby("arm")]).pvalue
    #@ claim familywise([p])


# expect normal_but_for_the_one_tested: refuted missing-assumption
def normal_but_for_the_one_tested():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, M, by=d.arm) and all(known(normal(M[a])) for a in d.arm.unique() if a != "c")
    p = t_test(d[d.arm == "c"].y)
    #@ claim familywise([p])


# expect nothing_said_of_the_entries: refuted missing-assumption
#@ ensures familywise(result)
def nothing_said_of_the_entries(groups: dict):
    return [len(groups) * t_test(x) for k, x in groups.items()]


# expect nothing_said_of_its_own_table: refuted missing-assumption
def nothing_said_of_its_own_table():
    d = pd.read_csv("d.csv")
    p = stats.ttest_ind(d[d.arm == "a"].y, d[d.arm == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect nothing_planned: refuted missing-assumption
#@ requires sampled(d.y, Y, by=d.arm)
#@ ensures familywise(result)
def nothing_planned(d):
    ps = [stats.ttest_1samp(g.y, 0, alternative="greater").pvalue for a, g in d.groupby("arm")]
    return multipletests(ps, method="holm")[1]


# expect nothing_said_of_sizes: refuted missing-assumption
#@ requires all(sampled(x, U) for x in xs)
#@ ensures familywise(result)
def nothing_said_of_sizes(xs):
    return [len(xs) * t_test(x) for x in xs]
