# The levels that a subgroup holds do not make its rows stand for all of each level.
import pandas as pd
from scipy import stats

#@ population Y[g] = Normal(mu[g], s)


# expect older: refuted
def older():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.y, Y, by=d.g)
    e = d[d.age > 60]
    levels = e.g.unique()
    ps = [stats.ttest_1samp(e[e.g == g].y, 0).pvalue * len(levels) for g in levels]
    #@ claim familywise([mean(Y[g]) != 0 for g in levels], ps)


# expect one_site: refuted
def one_site():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.y, Y, by=d.g)
    e = d[d.site == "north"]
    levels = e.g.unique()
    ps = [stats.ttest_1samp(e[e.g == g].y, 0).pvalue * len(levels) for g in levels]
    #@ claim familywise([mean(Y[g]) != 0 for g in levels], ps)


# expect stated_of_the_subgroup: verified
def stated_of_the_subgroup():
    d = pd.read_csv("study.csv")
    e = d[d.age > 60]
    #@ assume sampled(e.y, Y, by=e.g)
    levels = e.g.unique()
    ps = [stats.ttest_1samp(e[e.g == g].y, 0).pvalue * len(levels) for g in levels]
    #@ claim familywise([mean(Y[g]) != 0 for g in levels], ps)


# expect level_left_out: verified
def level_left_out():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.y, Y, by=d.g)
    e = d[d.g != "control"]
    levels = e.g.unique()
    ps = [stats.ttest_1samp(e[e.g == g].y, 0).pvalue * len(levels) for g in levels]
    #@ claim familywise([mean(Y[g]) != 0 for g in levels], ps)


# expect labelled_by_the_outcome: refuted|unknown
def labelled_by_the_outcome():
    d = pd.read_csv("study.csv")
    d["g"] = d.apply(lambda row: "a" if row.y > 0 else "b", axis=1)
    #@ assume sampled(d.y, Y, by=d.g)
    e = d
    levels = e.g.unique()
    ps = [stats.ttest_1samp(e[e.g == g].y, 0).pvalue * len(levels) for g in levels]
    #@ claim familywise([mean(Y[g]) != 0 for g in levels], ps)


# expect controls_and_the_chosen: refuted|unknown
#@ requires sampled(d.y, Y, by=d.g)
def controls_and_the_chosen(d, chosen):
    e = d[(d.g == "control") | chosen]
    levels = e.g.unique()
    ps = [stats.ttest_1samp(e[e.g == g].y, 0).pvalue * len(levels) for g in levels]
    #@ claim familywise([mean(Y[g]) != 0 for g in levels], ps)
