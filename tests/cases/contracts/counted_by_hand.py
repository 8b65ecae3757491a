# Tables of counts that the program makes itself, and tests of association.
import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.proportion import proportions_ztest

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population U = Unknown()
#@ population W = Unknown()
#@ population P = Bernoulli(rp)
#@ population Q = Bernoulli(rq)
#@ population R[arm] = Bernoulli(rate[arm])


# expect successes_and_failures: verified
#@ requires sampled(x, P) and sampled(y, Q) and independent(x, y)
#@ ensures belief(proportion(P) != proportion(Q), result)
def successes_and_failures(x, y):
    table = [[x.sum(), len(x) - x.sum()], [y.sum(), len(y) - y.sum()]]
    return stats.fisher_exact(table).pvalue


# expect samples_in_columns: verified
#@ requires sampled(x, P) and sampled(y, Q) and independent(x, y)
#@ ensures belief(P != Q, result)
def samples_in_columns(x, y):
    table = np.array([[(x == 1).sum(), (y == 1).sum()], [(x == 0).sum(), (y == 0).sum()]])
    chi2, p, dof, expected = stats.chi2_contingency(table)
    return p


# expect one_sided: verified
#@ requires sampled(x, P) and sampled(y, Q) and independent(x, y) and planned(proportion(P) > proportion(Q))
#@ ensures belief(proportion(P) > proportion(Q), result)
def one_sided(x, y):
    return stats.fisher_exact([[sum(x), len(x) - sum(x)], [sum(y), len(y) - sum(y)]], alternative="greater")[1]


# expect one_sided_with_failures_first: refuted|unknown
#@ requires sampled(x, P) and sampled(y, Q) and independent(x, y) and planned(proportion(P) > proportion(Q))
#@ ensures belief(proportion(P) > proportion(Q), result)
def one_sided_with_failures_first(x, y):
    return stats.fisher_exact([[len(x) - sum(x), sum(x)], [len(y) - sum(y), sum(y)]], alternative="greater")[1]


# expect totals_for_failures: refuted|unknown
#@ requires sampled(x, P) and sampled(y, Q) and independent(x, y)
#@ ensures belief(P != Q, result)
def totals_for_failures(x, y):
    return stats.fisher_exact([[x.sum(), len(x)], [y.sum(), len(y)]]).pvalue


# expect one_row_reversed: refuted|unknown
#@ requires sampled(x, P) and sampled(y, Q) and independent(x, y)
#@ ensures belief(P != Q, result)
def one_row_reversed(x, y):
    return stats.fisher_exact([[x.sum(), len(x) - x.sum()], [len(y) - y.sum(), y.sum()]]).pvalue


# expect sums_of_measurements: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
def sums_of_measurements(x, y):
    return stats.fisher_exact([[x.sum(), len(x) - x.sum()], [y.sum(), len(y) - y.sum()]]).pvalue


# expect paired_outcomes: refuted wrong-test
#@ requires sampled(x, P) and sampled(y, Q) and paired(x, y)
#@ ensures belief(P != Q, result)
def paired_outcomes(x, y):
    return stats.fisher_exact([[x.sum(), len(x) - x.sum()], [y.sum(), len(y) - y.sum()]]).pvalue


# expect from_a_table: verified
def from_a_table():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.c, R, by=d.arm)
    a, b = d[d.arm == "a"], d[d.arm == "b"]
    p = stats.chi2_contingency([[a.c.sum(), len(a) - a.c.sum()], [b.c.sum(), len(b) - b.c.sum()]])[1]
    #@ claim belief(proportion(R["a"]) != proportion(R["b"]), p)


# expect from_a_summary: verified
def from_a_summary():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.c, R, by=d.arm)
    s = d.groupby("arm").c.agg(["sum", "count"])
    z, p = proportions_ztest([s.loc["a", "sum"], s.loc["b", "sum"]], [s.loc["a", "count"], s.loc["b", "count"]])
    #@ claim belief(proportion(R["a"]) != proportion(R["b"]), p)


# expect sizes_unstacked: verified
def sizes_unstacked():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.u, U) and sampled(d.w, W) and paired(d.u, d.w)
    p = stats.chi2_contingency(d.groupby(["u", "w"]).size().unstack(fill_value=0)).pvalue
    #@ claim belief(dependent(U, W), p)


# expect point_biserial: verified
#@ requires sampled(x, P) and sampled(y, A) and paired(x, y)
#@ ensures belief(dependent(P, A), result)
def point_biserial(x, y):
    return stats.pointbiserialr(x, y).pvalue


# expect point_biserial_names_a_correlation: refuted untested-claim
#@ requires sampled(x, P) and sampled(y, A) and paired(x, y)
#@ ensures belief(correlation(P, A) != 0, result)
def point_biserial_names_a_correlation(x, y):
    return stats.pointbiserialr(x, y).pvalue


# expect point_biserial_of_any_shape: refuted
#@ requires sampled(x, P) and sampled(y, U) and paired(x, y)
#@ ensures belief(dependent(P, U), result)
def point_biserial_of_any_shape(x, y):
    return stats.pointbiserialr(x, y).pvalue


# expect correlation_in_large_samples: verified
#@ requires sampled(x, U) and sampled(y, W) and paired(x, y) and large_sample(x, y)
#@ ensures belief(dependent(U, W), result)
def correlation_in_large_samples(x, y):
    return stats.pearsonr(x, y).pvalue


# expect ranks_of_normal_pairs: verified
#@ requires sampled(x, A) and sampled(y, B) and paired(x, y)
#@ ensures belief(correlation(A, B) != 0, result)
def ranks_of_normal_pairs(x, y):
    return stats.spearmanr(x, y).pvalue
