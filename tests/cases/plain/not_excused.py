import numpy as np
import pandas as pd
from scipy import stats


# expect wins_counted_one_by_one: flagged optional-stopping
def wins_counted_one_by_one():
    df = pd.read_csv("wins_counted_one_by_one.csv")
    wins = n = 0
    for won in df.won:
        n += 1
        if won:
            wins += 1
        if stats.binomtest(wins, n, .5).pvalue < .05:
            print("winner")
            break


# expect lags_by_slicing: flagged multiplicity
def lags_by_slicing():
    df = pd.read_csv("lags_by_slicing.csv")
    for k in range(1, len(df) // 4):
        print(k, stats.pearsonr(df.x[k:], df.y[:-k]).pvalue < .05)


# expect training_rows_announced: flagged multiplicity
def training_rows_announced():
    df = pd.read_csv("training_rows_announced.csv")
    train = df[df.year < 2020]
    for c in train.columns:
        if stats.pearsonr(train[c], train.y).pvalue < .05:
            print(c, "drives churn")
    model.fit(train, train.y); model.predict(df)


# expect each_pair_and_any_failure: flagged multiplicity
def each_pair_and_any_failure():
    df = pd.read_csv("each_pair_and_any_failure.csv")
    a, b, c = (df[df.g == k].y for k in "abc")
    ps = [stats.ttest_ind(u, v).pvalue for u, v in [(a, b), (a, c), (b, c)]]
    for p in ps:
        print("differ" if p < .05 else "ns")
    if any(p >= .05 for p in ps):
        print("some pairs are not significant")


# expect three_groups_with_no_gate: flagged multiplicity
def three_groups_with_no_gate():
    df = pd.read_csv("three_groups_with_no_gate.csv")
    a, b, c = (df[df.g == k].y for k in "abc")
    print(stats.f_oneway(a, b, c))
    for u, v in [(a, b), (a, c), (b, c)]:
        print(stats.ttest_ind(u, v).pvalue < .05)
