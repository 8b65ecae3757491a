import numpy as np
import pandas as pd
import pingouin as pg
import polars as pl
from scipy import stats
from scipy.stats.mstats import winsorize


# expect relabelled_after_adjusting: clean
def relabelled_after_adjusting():
    df = pd.read_csv("relabelled_after_adjusting.csv")
    t = pd.DataFrame([stats.pearsonr(df[c], df.y) for c in df.columns])
    t.columns = ["r", "p"]
    t["p"] = stats.false_discovery_control(t["p"])
    t.columns = ["r", "q"]
    print(t[t.q < .05])


# expect polars_stars: flagged multiplicity
def polars_stars():
    df = pd.read_csv("polars_stars.csv")
    res = pl.DataFrame([(c, stats.pearsonr(df[c], df.y).pvalue) for c in df.columns], schema=["v", "p"], orient="row")
    print(res.with_columns(pl.when(pl.col("p") < 0.05).then(pl.lit("*")).otherwise(pl.lit("")).alias("sig")))


# expect polars_least: flagged selection
def polars_least():
    df = pd.read_csv("polars_least.csv")
    res = pl.DataFrame([{"lag": k, "p": stats.pearsonr(df.x[k:], df.y[:-k]).pvalue} for k in range(1, 10)])
    print("best lag", res.filter(pl.col("p") == pl.col("p").min()))


# expect polars_first_row: flagged selection
def polars_first_row():
    df = pd.read_csv("polars_first_row.csv")
    res = pl.DataFrame([{"lag": k, "p": stats.pearsonr(df.x[k:], df.y[:-k]).pvalue} for k in range(1, 10)])
    best = res.sort("p").row(0, named=True)
    print("best lag", best["lag"], best["p"])


# expect mask_by_a_function: flagged multiplicity
def mask_by_a_function():
    df = pd.read_csv("mask_by_a_function.csv")
    s = pd.Series({c: stats.pearsonr(df[c], df.y).pvalue for c in df.columns})
    print(s.loc[lambda x: x < .05])


# expect stars_of_each_correlation: flagged multiplicity
def stars_of_each_correlation():
    df = pd.read_csv("stars_of_each_correlation.csv")
    print(pg.rcorr(df, stars=True))


# expect stars_of_each_pair: flagged multiplicity
def stars_of_each_pair():
    df = pd.read_csv("stars_of_each_pair.csv")
    r = df.ptests(stars=True)
    print(r)


# expect again_after_winsorising: flagged retest
def again_after_winsorising():
    df = pd.read_csv("again_after_winsorising.csv")
    a, b = df.y[df.g == 0], df.y[df.g == 1]
    print(stats.ttest_ind(a, b))
    print(stats.ttest_ind(winsorize(a, (.1, .1)), winsorize(b, (.1, .1))).pvalue < .05)


# expect again_after_clipping: flagged retest
def again_after_clipping():
    df = pd.read_csv("again_after_clipping.csv")
    a, b = df.y[df.g == 0], df.y[df.g == 1]
    print(stats.ttest_ind(a, b))
    a2, b2 = a.clip(upper=a.quantile(.9)), b.clip(upper=b.quantile(.9))
    print(stats.ttest_ind(a2, b2).pvalue < .05)


# expect shares_as_expected_counts: flagged wrong-test
def shares_as_expected_counts():
    df = pd.read_csv("shares_as_expected_counts.csv")
    obs = df.colour.value_counts()
    print(stats.chisquare(obs, [0.25, 0.25, 0.5]))
