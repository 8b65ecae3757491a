import pandas as pd
from scipy import stats

#@ population Y[g] = Normal(mu[g], s)


# expect by_column: verified
def by_column():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.y, Y, by=d.g)
    d = d.astype({"g": str, "y": float, "age": int})
    p = stats.ttest_ind(d[d.g == "a"].y, d[d.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect as_numbers: verified
def as_numbers():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.y, Y, by=d.g)
    d["y"] = pd.to_numeric(d.y, errors="coerce")
    p = stats.ttest_ind(d[d.g == "a"].y, d[d.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect truncated: unknown
def truncated():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.y, Y, by=d.g)
    d = d.astype({"y": int})
    p = stats.ttest_ind(d[d.g == "a"].y, d[d.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect stripped: unknown
def stripped():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.y, Y, by=d.g)
    d["g"] = d.g.str.strip()
    p = stats.ttest_ind(d[d.g == "a"].y, d[d.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect cancelled: unknown
def cancelled():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.y, Y, by=d.g)
    d["y"] = d.y + d.x - d.x
    d = d.dropna(subset=["y"])
    p = stats.ttest_ind(d[d.g == "a"].y, d[d.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
