# Each fault in a table is named for its cause, and reading a table changes nothing.
import numpy as np
import pandas as pd
import pingouin as pg
from scipy import stats

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population Y[arm] = Normal(mu[arm], var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect best_level: refuted selection
def best_level():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    best = d.groupby("arm").y.mean().idxmax()
    p = stats.ttest_ind(d[d.arm == best].y, d[d.arm == "c"].y).pvalue
    #@ claim familywise([p])


# expect trims_and_tries_again: refuted retest
def trims_and_tries_again():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    a, b = d[d.arm == "a"].y, d[d.arm == "b"].y
    p = stats.ttest_ind(a, b).pvalue
    if p > 0.05:
        p = stats.ttest_ind(a[a < a.quantile(0.95)], b[b < b.quantile(0.95)]).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect tries_a_subgroup: refuted retest
def tries_a_subgroup():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    p = stats.ttest_ind(d[d.arm == "a"].y, d[d.arm == "b"].y).pvalue
    if p > 0.05:
        e = d[d.age < 60]
        p = stats.ttest_ind(e[e.arm == "a"].y, e[e.arm == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect means_repeated_in_each_row: refuted pseudoreplication
def means_repeated_in_each_row():
    d = pd.read_csv("d.csv")
    #@ assume unit(d, "mouse")
    d["m"] = d.groupby("mouse").y.transform("mean")
    #@ assume sampled(d.m, Y, by=d.arm)
    p = stats.ttest_ind(d[d.arm == "a"].m, d[d.arm == "b"].m).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect converted_rows: refuted pseudoreplication
def converted_rows():
    d = pd.read_csv("d.csv")
    #@ assume unit(d, "mouse")
    a = np.log(d[d.arm == "a"].y.astype("float32").to_numpy()).ravel()
    #@ assume sampled(a, A)
    p = t_test(a)
    #@ claim belief(mean(A) != 0, p)


# expect rows_by_comprehension: refuted pseudoreplication
def rows_by_comprehension():
    d = pd.read_csv("d.csv")
    #@ assume unit(d, "mouse")
    a = [v * 2 for v in d.y]
    #@ assume sampled(a, A)
    p = t_test(a)
    #@ claim belief(mean(A) != 0, p)


#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def rows_given_to_a_callee_helper(x):
    return t_test(x)


# expect rows_given_to_a_callee: refuted pseudoreplication
def rows_given_to_a_callee():
    d = pd.read_csv("d.csv")
    #@ assume unit(d, "mouse") and sampled(d.y, A)
    p = rows_given_to_a_callee_helper(d.y)
    #@ claim belief(mean(A) != 0, p)


# expect adds_group_means: verified
def adds_group_means():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    d["gm"] = d.groupby("arm")["y"].transform("mean")
    p = stats.ttest_ind(d[d.arm == "a"].y, d[d.arm == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect describes_first: verified
def describes_first():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    a, b = d[d.arm == "a"].y, d[d.arm == "b"].y
    print(pg.compute_effsize(a, b), stats.sem(a), stats.t.interval(0.95, len(a) - 1, a.mean(), stats.sem(a)), np.percentile(a, [25, 75]), stats.describe(a), stats.bootstrap((a,), np.mean))
    p = stats.ttest_ind(a, b).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect drops_incomplete_pairs: verified
def drops_incomplete_pairs():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.pre, A) and sampled(d.post, B) and paired(d.pre, d.post)
    d = d.dropna(subset=["pre", "post"])
    d["change"] = d.post - d.pre
    p = t_test(d["change"])
    #@ claim belief(mean(A) != mean(B), p)


# expect keeps_high_baselines: refuted|unknown
def keeps_high_baselines():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.pre, A) and sampled(d.post, B) and paired(d.pre, d.post)
    e = d[d.pre > d.pre.median()]
    p = stats.ttest_rel(e.pre, e.post).pvalue
    #@ claim belief(mean(A) != mean(B), p)
