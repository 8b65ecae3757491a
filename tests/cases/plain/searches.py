import numpy as np
import pandas as pd
import xgboost as xgb
from scipy import stats
from scipy.optimize import minimize_scalar
from sklearn.model_selection import train_test_split


# expect walk_to_a_limit: clean
def walk_to_a_limit():
    df = pd.read_csv("walk_to_a_limit.csv")
    hi = df.delta.median()
    while stats.wilcoxon(df.delta - hi).pvalue >= 0.05:
        hi += 0.01
    print("upper 95% confidence limit", hi)


# expect bisection_for_a_limit: clean
def bisection_for_a_limit():
    df = pd.read_csv("bisection_for_a_limit.csv")
    lo, hi = df.delta.median(), df.delta.max()
    for _ in range(40):
        mid = (lo + hi) / 2
        if stats.wilcoxon(df.delta - mid).pvalue < 0.05:
            hi = mid
        else:
            lo = mid
    print("upper 95% confidence limit", lo)


# expect grid_up_to_a_limit: clean
def grid_up_to_a_limit():
    df = pd.read_csv("grid_up_to_a_limit.csv")
    k, n = int(df.failed.sum()), len(df)
    for p0 in np.arange(k / n, 1, 0.0005):
        if stats.binomtest(k, n, p0, alternative="less").pvalue < 0.05:
            break
    print("95% upper bound on the failure rate", p0)


# expect critical_count: clean
def critical_count():
    for k in range(201):
        if stats.binomtest(k, 200, 0.02, alternative="greater").pvalue < 0.05:
            print("the plan rejects a lot with", k, "or more defects")
            break


# expect fragility_index: clean
def fragility_index():
    df = pd.read_csv("fragility_index.csv")
    a, b = df[df.arm == 1].event.sum(), df[df.arm == 0].event.sum()
    flips = 0
    while stats.fisher_exact([[a + flips, 100 - a - flips], [b, 100 - b]])[1] < 0.05:
        flips += 1
    print("fragility index:", flips)


# expect replicated_in_another_cohort: clean
def replicated_in_another_cohort():
    df = pd.read_csv("replicated_in_another_cohort.csv")
    disc, repl = df[df.cohort == "discovery"], df[df.cohort == "replication"]
    p = {s: stats.pearsonr(disc[s], disc.y).pvalue for s in df.columns[2:]}
    best = min(p, key=p.get)
    if stats.pearsonr(repl[best], repl.y).pvalue < 0.05:
        print(best, "replicates")


# expect confirmed_on_the_other_half: clean
def confirmed_on_the_other_half():
    df = pd.read_csv("confirmed_on_the_other_half.csv")
    explore, confirm = train_test_split(df, test_size=0.5)
    def p_at(t, cut):
        return stats.mannwhitneyu(t[t.x > cut].y, t[t.x <= cut].y).pvalue
    cut = np.argmin([p_at(explore, c) for c in range(10)])
    if p_at(confirm, cut) < 0.05:
        print("confirmed")


# expect screen_before_boosting: clean
def screen_before_boosting():
    df = pd.read_csv("screen_before_boosting.csv")
    train, valid = df[df.year < 2020], df[df.year >= 2020]
    X = train.drop(columns="y")
    pv = pd.Series({c: stats.pearsonr(X[c], train.y)[1] for c in X})
    X = X.drop(columns=pv[pv > 0.05].index)
    model = xgb.train({}, xgb.DMatrix(X, train.y))
    print(model.eval(xgb.DMatrix(valid[X.columns], valid.y)))


# expect p_value_minimised: flagged selection
def p_value_minimised():
    df = pd.read_csv("p_value_minimised.csv")
    best = minimize_scalar(lambda c: stats.mannwhitneyu(df[df.x > c].y, df[df.x <= c].y).pvalue, bounds=(1, 9))
    if best.fun < 0.05:
        print("significant at cut-off", best.x, "p =", best.fun)


# expect subgroup_with_the_largest_lift: flagged selection
def subgroup_with_the_largest_lift():
    df = pd.read_csv("subgroup_with_the_largest_lift.csv")
    lift = df[df.v == "B"].groupby("region").y.mean() - df[df.v == "A"].groupby("region").y.mean()
    g = df[df.region == lift.idxmax()]
    if stats.ttest_ind(g[g.v == "B"].y, g[g.v == "A"].y, equal_var=False).pvalue < 0.05:
        print("B wins in", lift.idxmax())
