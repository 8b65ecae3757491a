import numpy as np
import pandas as pd
from scipy import stats


# expect least: refuted selection
def least(a, b):
    print(min(stats.ttest_ind(a[name], b[name]).pvalue for name in a.columns))


# expect running_best: refuted selection
def running_best(df, cuts):
    best, best_cut = 1.0, None
    for cut in cuts:
        p = stats.ttest_ind(df[df.age < cut].y, df[df.age >= cut].y).pvalue
        if p < best:
            best, best_cut = p, cut
    return best_cut, best


# expect running_best_of_few: refuted selection
def running_best_of_few(x, y):
    best = None
    for lag in (1, 2, 3):
        r, p = stats.pearsonr(x[lag:], y[:-lag])
        if best is None or p < best[1]:
            best = (lag, p)
    return best


# expect by_key: refuted selection
def by_key(x, y, lags):
    rows = [(lag, stats.pearsonr(x[lag:], y[:-lag])[1]) for lag in lags]
    return min(rows, key=lambda row: row[1])


# expect by_lookup: refuted selection
def by_lookup(a, b):
    ps = {name: stats.ttest_ind(a[name], b[name]).pvalue for name in a.columns}
    return min(ps, key=ps.get)


# expect by_position: refuted selection
def by_position(a, b):
    ps = [stats.ttest_ind(a[name], b[name]).pvalue for name in a.columns]
    return a.columns[np.argmin(ps)]


# expect by_label: refuted selection
def by_label(a, b):
    table = pd.DataFrame([{"name": c, "p": stats.ttest_ind(a[c], b[c]).pvalue} for c in a.columns])
    print(table.loc[table["p"].idxmin()])


# expect top_row: refuted selection
def top_row(a, b):
    table = pd.DataFrame([{"name": c, "p": stats.ttest_ind(a[c], b[c]).pvalue} for c in a.columns])
    print(table.sort_values("p").iloc[0])


# expect first_after_sorting: refuted selection
def first_after_sorting(a, b):
    rows = [(c, stats.ttest_ind(a[c], b[c]).pvalue) for c in a.columns]
    rows.sort(key=lambda row: row[1])
    print(rows[0])


# expect as_a_new_column: refuted selection
def as_a_new_column(df, marker):
    df = df.copy()[[marker, "y"]]
    df["p"] = [stats.ranksums(df[df[marker] > cut].y, df[df[marker] <= cut].y).pvalue for cut in df[marker]]
    return df[df["p"] == df["p"].min()]


# expect paid_for: clean
def paid_for(a, b):
    ps = [stats.ttest_ind(a[name], b[name]).pvalue for name in a.columns]
    return min(1, min(ps) * len(ps))


# expect sorted_for_display: clean
def sorted_for_display(a, b):
    rows = [(c, stats.ttest_ind(a[c], b[c]).pvalue) for c in a.columns]
    for row in sorted(rows, key=lambda row: row[1]):
        print(row[0], row[1])
