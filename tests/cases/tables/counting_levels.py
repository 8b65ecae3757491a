# The number of tests, written as a formula of the number of levels.
import math
from itertools import combinations
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportions_ztest

#@ population Y[arm] = Normal(mu[arm], var)
#@ population R[arm] = Bernoulli(rate[arm])
#@ population M[k] = Unknown()


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect all_but_the_control: verified
def all_but_the_control():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    k = d.arm.nunique() - 1
    ps = [k * stats.ttest_ind(g.y, d[d.arm == "c"].y).pvalue for a, g in d[d.arm != "c"].groupby("arm")]
    #@ claim familywise(ps)


# expect skips_the_control: verified
def skips_the_control():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    arms = d.arm.unique()
    for a in arms:
        if a == "c":
            continue
        if stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == "c"]).pvalue < 0.05 / (len(arms) - 1):
            #@ claim belief(mean(Y[a]) != mean(Y["c"]), 0.05)
            print(a)


# expect takes_two_away: refuted multiplicity
def takes_two_away():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    arms = d.arm.unique()
    ps = [(len(arms) - 2) * stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == "c"]).pvalue for a in arms if a != "c"]
    #@ claim familywise(ps)


# expect skips_a_level_that_may_be_absent: refuted|unknown
def skips_a_level_that_may_be_absent():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    arms = d.arm.unique()
    ps = [(len(arms) - 1) * t_test(d.y[d.arm == a]) for a in arms if a != "c"]
    #@ claim familywise(ps)


# expect pairs_by_formula: verified
def pairs_by_formula():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    k = d.arm.nunique()
    m = k * (k - 1) // 2
    ps = [min(1, m * stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == b]).pvalue) for a, b in combinations(d.arm.unique(), 2)]
    #@ claim familywise(ps)


# expect pairs_by_comb: verified
def pairs_by_comb():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    arms = d.arm.unique()
    ps = [math.comb(len(arms), 2) * stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == b]).pvalue for a, b in combinations(arms, 2)]
    #@ claim familywise(ps)


# expect levels_for_pairs: refuted multiplicity
def levels_for_pairs():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    arms = d.arm.unique()
    ps = [len(arms) * stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == b]).pvalue for a, b in combinations(arms, 2)]
    #@ claim familywise(ps)


# expect least_of_all_levels: refuted selection
def least_of_all_levels():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    p = min(stats.ttest_ind(g.y, d[d.arm == "c"].y).pvalue for a, g in d[d.arm != "c"].groupby("arm"))
    #@ claim familywise([p])


# expect least_times_their_number: verified
def least_times_their_number():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ps = [stats.ttest_ind(g.y, d[d.arm == "c"].y).pvalue for a, g in d[d.arm != "c"].groupby("arm")]
    p = len(ps) * min(ps)
    #@ claim familywise([p])


# expect some_pair_differs: verified
def some_pair_differs():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    p = stats.f_oneway(*[g.y for a, g in d.groupby("arm")]).pvalue
    #@ claim belief(any(mean(Y[a]) != mean(Y[b]) for a, b in combinations(d.arm.unique(), 2)), p)


# expect some_pair_in_order: refuted|unknown
def some_pair_in_order():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    p = stats.f_oneway(*[g.y for a, g in d.groupby("arm")]).pvalue
    #@ claim belief(any(mean(Y[a]) > mean(Y[b]) for a, b in combinations(d.arm.unique(), 2)), p)


# expect some_pair_of_fewer_levels: refuted|unknown
def some_pair_of_fewer_levels():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    p = stats.f_oneway(*[g.y for a, g in d.groupby("arm")]).pvalue
    #@ claim belief(any(mean(Y[a]) != mean(Y[b]) for a, b in combinations(d[d.arm != "c"].arm.unique(), 2)), p)


# expect named_in_sorted_order: verified
def named_in_sorted_order():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ps = [t_test(g.y) for a, g in d.groupby("arm")]
    adj = multipletests(ps, method="holm")[1]
    #@ claim familywise([mean(Y[a]) != 0 for a in sorted(d.arm.unique())], adj)


# expect named_as_first_seen: refuted|unknown
def named_as_first_seen():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ps = [t_test(g.y) for a, g in d.groupby("arm")]
    adj = multipletests(ps, method="holm")[1]
    #@ claim familywise([mean(Y[a]) != 0 for a in d.arm.unique()], adj)


# expect unpacks_two_groups: verified
def unpacks_two_groups():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    a, b = [g.y for _, g in d.groupby("arm")]
    p = stats.ttest_ind(a, b).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect unpacks_in_unknown_order: refuted|unknown
def unpacks_in_unknown_order():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    #@ assume planned(mean(Y["a"]) > mean(Y["b"])) and planned(mean(Y["a"]) < mean(Y["b"]))
    a, b = [d.y[d.arm == k] for k in d.arm.unique()]
    p = stats.ttest_ind(a, b, alternative="greater").pvalue
    #@ claim belief(mean(Y["a"]) > mean(Y["b"]), p)


# expect spreads_two_groups: verified
def spreads_two_groups():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    p = stats.ttest_ind(*[g.y for _, g in d.groupby("arm")]).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect sums_and_counts: verified
def sums_and_counts():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.c, R, by=d.arm)
    s = d.groupby("arm").c.agg(["sum", "count"])
    z, p = proportions_ztest(s["sum"], s["count"])
    #@ claim belief(proportion(R["a"]) != proportion(R["b"]), p)


# expect counts_of_other_groups: refuted|unknown
def counts_of_other_groups():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.c, R, by=d.arm)
    z, p = proportions_ztest(d.groupby("arm").c.sum(), d.groupby("site").c.count())
    #@ claim belief(proportion(R["a"]) != proportion(R["b"]), p)


# expect numeric_columns: verified
def numeric_columns():
    d = pd.read_csv("d.csv")
    genes = d.select_dtypes("number").columns
    #@ assume all(sampled(d[g], M[g], by=d.arm) for g in genes)
    ps = [stats.mannwhitneyu(d[d.arm == "a"][g], d[d.arm == "b"][g]).pvalue for g in genes]
    adj = multipletests(ps, method="fdr_by")[1]
    #@ claim fdr(adj)
