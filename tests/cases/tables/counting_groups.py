# Other ways to count the levels of a column.
import pandas as pd
from scipy import stats

#@ population Y[arm] = Normal(mu[arm], var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect by_ngroups: verified
def by_ngroups():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    groups = d.groupby("arm")
    ps = [groups.ngroups * t_test(g.y) for a, g in groups]
    #@ claim familywise(ps)


# expect by_other_groups: refuted multiplicity
def by_other_groups():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ps = [d.groupby("site").ngroups * t_test(g.y) for a, g in d.groupby("arm")]
    #@ claim familywise(ps)


# expect by_value_counts: verified
def by_value_counts():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ps = [len(d.arm.value_counts()) * t_test(g.y) for a, g in d.groupby("arm")]
    #@ claim familywise(ps)


# expect by_a_set: verified
def by_a_set():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ps = [len(set(d.arm)) * t_test(d.y[d.arm == a]) for a in sorted(set(d.arm))]
    #@ claim familywise(ps)


# expect by_a_set_that_shrinks: refuted|unknown
def by_a_set_that_shrinks():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    arms = set(d.arm)
    ps = [t_test(d.y[d.arm == a]) for a in arms]
    arms.discard("c")
    qs = [len(arms) * p for p in ps]
    #@ claim familywise(qs)


# expect distinct_outcomes_pick_the_test: refuted|unknown
def distinct_outcomes_pick_the_test():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    p = t_test(d.y[d.arm == "a"]) if len(set(d.y)) > 50 else stats.wilcoxon(d.y[d.arm == "a"]).pvalue
    #@ claim belief(mean(Y["a"]) != 0, p)
