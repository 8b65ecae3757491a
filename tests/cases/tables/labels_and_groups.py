# Rows are matched by label, and groups are taken when they are used.
import pandas as pd
from scipy import stats

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population Y[arm] = Normal(mu[arm], var)
#@ population R[arm] = Bernoulli(rate[arm])


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect labels_in_another_order: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures belief(mean(A) != 0, result)
def labels_in_another_order(x, y):
    ps = pd.Series({"a": t_test(x), "b": t_test(y)})
    w = pd.Series({"b": 1, "a": 0.01})
    return (ps * w).iloc[0]


# expect column_with_labels_in_another_order: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B)
#@ ensures belief(mean(A) != 0, result)
def column_with_labels_in_another_order(x, y):
    out = pd.DataFrame({"n": [1, 2]}, index=["b", "a"])
    out["p"] = pd.Series({"a": t_test(x), "b": t_test(y)})
    return out["p"].iloc[0]


# expect keys_from_chosen_rows: refuted|unknown
def keys_from_chosen_rows():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.c, R, by=d.arm)
    k = d.groupby(d[d.c > 0].arm).c.sum()["a"]
    n = d.groupby(d[d.c > 0].arm).c.count()["a"]
    p = stats.binomtest(k, n).pvalue
    #@ claim belief(proportion(R["a"]) != 0.5, p)


# expect keys_from_another_table: refuted|unknown
def keys_from_another_table():
    d = pd.read_csv("d.csv")
    e = pd.read_csv("e.csv")
    #@ assume sampled(d.c, R, by=d.arm)
    s = d.groupby(e.arm).c.agg(["sum", "count"])
    p = stats.binomtest(s.loc["a", "sum"], s.loc["a", "count"]).pvalue
    #@ claim belief(proportion(R["a"]) != 0.5, p)


# expect table_changed_after_grouping: refuted|unknown
def table_changed_after_grouping():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    g = d.groupby("arm")
    d["y"] = d.y.abs()
    p = t_test(g.get_group("a").y)
    #@ claim belief(mean(Y["a"]) != 0, p)


# expect unit_renamed: refuted|unknown
def unit_renamed():
    d = pd.read_csv("d.csv")
    #@ assume unit(d, "mouse")
    d = d.rename(columns={"mouse": "id", "cell": "mouse"}).drop_duplicates("mouse")
    #@ assume sampled(d.y, A)
    p = t_test(d.y)
    #@ claim belief(mean(A) != 0, p)


# expect summary_changed: refuted|unknown
def summary_changed():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.c, R, by=d.arm)
    s = d.groupby("arm").c.agg(["sum", "count"])
    s["sum"] = s["sum"] + 10
    p = stats.binomtest(s.loc["a", "sum"], s.loc["a", "count"]).pvalue
    #@ claim belief(proportion(R["a"]) != 0.5, p)


# expect groups_relabelled: refuted|unknown
def groups_relabelled():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    s = d.groupby("arm")["y"].apply(list)
    s.index = ["b", "a"]
    p = t_test(s["a"])
    #@ claim belief(mean(Y["a"]) != 0, p)
