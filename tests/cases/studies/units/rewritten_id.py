import pandas as pd
from scipy import stats

#@ population Y[g] = Normal(mu[g], s)


# expect joined_with_the_slide: unknown
def joined_with_the_slide():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d["mouse"] = d.mouse + d.slide
    e = d.groupby(["mouse", "g"]).y.mean().reset_index()
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect renamed: unknown
def renamed():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.merge(pd.read_csv("diets.csv")).drop(columns="mouse").rename(columns={"slide": "mouse"})
    e = d.groupby(["mouse", "g"]).y.mean().reset_index()
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect evaluated: unknown
def evaluated():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.eval("mouse = mouse + slide")
    e = d.groupby(["mouse", "g"]).y.mean().reset_index()
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect first_of_each: unknown
def first_of_each():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d["mouse"] = d.mouse + d.slide
    e = d.drop_duplicates("mouse")
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect as_text: verified
def as_text():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d["mouse"] = d.mouse.astype(str)
    e = d.groupby(["mouse", "g"]).y.mean().reset_index()
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect stripped: verified
def stripped():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d["mouse"] = d.mouse.str.strip()
    e = d.groupby(["mouse", "g"]).y.mean().reset_index()
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect merged: verified
def merged():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = pd.merge(pd.read_csv("diets.csv"), d, on="mouse").dropna()
    e = d.groupby(["mouse", "g"]).y.mean().reset_index()
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect melted: verified
def melted():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d = d.melt(id_vars="mouse", var_name="g", value_name="y")
    e = d.groupby(["mouse", "g"]).y.mean().reset_index()
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
