# Methods that touch only the columns that they name, and values by group.
from itertools import combinations
import pandas as pd
import polars as pl
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population Y[arm] = Normal(mu[arm], var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect renames_another_column: verified
def renames_another_column():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    d = d.rename(columns={"Age": "age"})
    p = stats.ttest_ind(d[d.arm == "a"].y, d[d.arm == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect renames_in_place: verified
def renames_in_place():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    d.rename(columns={"y": "score", "arm": "group"}, inplace=True)
    p = stats.ttest_ind(d[d.group == "a"].score, d[d.group == "b"].score).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect swaps_two_names: refuted|unknown
def swaps_two_names():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    d = d.rename(columns={"y": "z", "z": "y"})
    p = stats.ttest_ind(d[d.arm == "a"].y, d[d.arm == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect renames_row_labels: refuted|unknown
def renames_row_labels():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    d = d.rename({"y": "score"})
    p = t_test(d[d.arm == "a"].score)
    #@ claim belief(mean(Y["a"]) != 0, p)


# expect fills_another_column: verified
def fills_another_column():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    d = d.fillna({"age": 0}).drop("notes", axis=1)
    p = stats.ttest_ind(d[d.arm == "a"].y, d[d.arm == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect lists_by_group: verified
def lists_by_group():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    s = d.groupby("arm")["y"].apply(list)
    p = stats.ttest_ind(s["a"], s["b"]).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect all_lists_at_once: verified
def all_lists_at_once():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    p = stats.f_oneway(*d.groupby("arm")["y"].apply(list)).pvalue
    #@ claim familywise([p])


# expect lists_in_a_mapping: verified
def lists_in_a_mapping():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    s = d.groupby("arm")["y"].agg(list).to_dict()
    p = stats.ttest_ind(s["a"], s["b"]).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect list_of_a_group_grows: refuted|unknown
def list_of_a_group_grows():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    s = d.groupby("arm")["y"].apply(list)
    s["a"].append(100)
    p = t_test(s["a"])
    #@ claim belief(mean(Y["a"]) != 0, p)


# expect levels_of_the_first_rows: verified
def levels_of_the_first_rows():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    h = d.head(100)
    p = stats.ttest_ind(h[h.arm == "a"].y, h[h.arm == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect levels_of_the_lowest_rows: refuted|unknown
def levels_of_the_lowest_rows():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    h = d.sort_values("y").head(100)
    p = stats.ttest_ind(h[h.arm == "a"].y, h[h.arm == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect piped: verified
def piped():
    def arm(d, name):
        return d.loc[d["arm"] == name, "y"]
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    p = stats.ttest_ind(d.pipe(arm, "a"), d.pipe(arm, name="b")).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect polars_series: verified
def polars_series():
    d = pl.read_csv("d.csv")
    #@ assume sampled(d["y"], Y, by=d["arm"])
    a = d.filter(pl.col("arm") == "a").select("y").to_series().to_numpy()
    b = d.filter(arm="b")["y"]
    p = stats.ttest_ind(a, b).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect polars_parts: verified
def polars_parts():
    d = pl.read_csv("d.csv")
    #@ assume sampled(d["y"], Y, by=d["arm"])
    p = stats.f_oneway(*[g["y"] for g in d.partition_by("arm")]).pvalue
    #@ claim familywise([p])


# expect sorted_results: verified
def sorted_results():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    rows = []
    for a, b in combinations(sorted(d.arm.unique()), 2):
        t, p = stats.ttest_ind(d.y[d.arm == a], d.y[d.arm == b])
        rows.append({"a": a, "b": b, "t": t, "p": p})
    out = pd.DataFrame(rows)
    out["adj"] = multipletests(out.p, method="holm")[1]
    out = out.sort_values("adj")
    #@ claim familywise(out.adj)


# expect unit_as_a_column: refuted pseudoreplication
def unit_as_a_column():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    #@ assume unit(d, d.id)
    p = t_test(d[d.arm == "a"].y)
    #@ claim belief(mean(Y["a"]) != 0, p)


# expect unit_of_a_column: refuted pseudoreplication
def unit_of_a_column():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    #@ assume unit(d.y, "id")
    p = t_test(d[d.arm == "a"].y)
    #@ claim belief(mean(Y["a"]) != 0, p)


# expect unit_of_two_columns: refuted|unknown
def unit_of_two_columns():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    #@ assume unit(d, ["id", "site"])
    p = t_test(d[d.arm == "a"].y)
    #@ claim belief(mean(Y["a"]) != 0, p)
