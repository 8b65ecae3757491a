import duckdb
import pandasql
import pandas as pd
from scipy import stats

#@ population Y[g] = Normal(mu[g], s)


# expect queried: unknown
def queried():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    e = duckdb.sql("select * from d").df()
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect queried_by_pandasql: unknown
def queried_by_pandasql():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    e = pandasql.sqldf("select * from d")
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect queried_by_pandas: unknown
def queried_by_pandas():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    e = pd.read_sql("select * from d", duckdb.connect())
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect copied_by_a_query: unknown
def copied_by_a_query():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    duckdb.sql("copy d to 't.csv'")
    e = pd.read_csv("t.csv")
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect through_a_file: unknown
def through_a_file():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d.to_csv("t.csv")
    e = pd.read_csv("t.csv")
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect pickled: unknown
def pickled():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d.to_pickle("t.pkl")
    e = pd.read_pickle("t.pkl")
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect other_file: verified
def other_file():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    print(d.head())
    e = pd.read_csv("mice.csv")
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)


# expect stated_of_the_file: verified
def stated_of_the_file():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    d.groupby(["mouse", "g"]).y.mean().to_csv("t.csv")
    e = pd.read_csv("t.csv")
    #@ assume one_per_unit(e)
    #@ assume sampled(e.y, Y, by=e.g)
    p = stats.ttest_ind(e[e.g == "a"].y, e[e.g == "b"].y).pvalue
    #@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
