import numpy as np
import pandas as pd
from scipy import stats
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.model_selection import train_test_split


# expect divided_by_the_tests_so_far: flagged multiplicity
def divided_by_the_tests_so_far():
    df = pd.read_csv("divided_by_the_tests_so_far.csv")
    ps = []
    for c in df.columns[1:]:
        p = stats.ttest_ind(df[df.g == 0][c], df[df.g == 1][c]).pvalue
        ps.append(p)
        if p < 0.05 / len(ps):
            print(c, "significant")


# expect divided_by_all_the_tests: clean
def divided_by_all_the_tests():
    df = pd.read_csv("divided_by_all_the_tests.csv")
    ps = []
    for c in df.columns:
        ps.append(stats.ttest_ind(df[df.g == 0][c], df[df.g == 1][c]).pvalue)
    for p in ps:
        print(p < 0.05 / len(ps))


# expect unequal_shares_of_the_level: clean
def unequal_shares_of_the_level():
    df = pd.read_csv("unequal_shares_of_the_level.csv")
    ps = [stats.ttest_ind(df[c][df.g == 0], df[c][df.g == 1]).pvalue for c in ["a", "b", "c"]]
    print(ps[0] < 0.03, ps[1] < 0.01, ps[2] < 0.01)


# expect one_test_at_two_per_cent: clean
def one_test_at_two_per_cent():
    df = pd.read_csv("one_test_at_two_per_cent.csv")
    alpha = 0.02
    print(stats.ttest_ind(df.a[df.g == 0], df.a[df.g == 1]).pvalue < alpha)


# expect interval_by_shifting: clean
def interval_by_shifting():
    df = pd.read_csv("interval_by_shifting.csv")
    a, b = df[df.g == 0].y, df[df.g == 1].y
    grid = np.linspace(-5, 5, 200)
    inside = [m for m in grid if stats.ttest_ind(a - m, b).pvalue > .05]
    print("95% interval", min(inside), max(inside))


# expect several_null_values: clean
def several_null_values():
    df = pd.read_csv("several_null_values.csv")
    for target in [90, 95, 100, 105]:
        print(target, stats.ttest_1samp(df.y, target).pvalue < .05)


# expect several_null_values_of_several_columns: flagged multiplicity
def several_null_values_of_several_columns():
    df = pd.read_csv("several_null_values_of_several_columns.csv")
    for c in ["a", "b", "c", "e"]:
        for target in [0, 1]:
            print(target, stats.ttest_1samp(df[c], target).pvalue < .05)


# expect several_adjusted_outcomes: flagged multiplicity
def several_adjusted_outcomes():
    df = pd.read_csv("several_adjusted_outcomes.csv")
    for share in [.1, .2, .3, .4]:
        print(stats.ttest_1samp(df.y - share * df.x, 0).pvalue < .05)


# expect several_lags: flagged multiplicity
def several_lags():
    df = pd.read_csv("several_lags.csv")
    for lag in range(1, 9):
        print(stats.pearsonr(df.x.shift(lag), df.y).pvalue < .05)


# expect screen_of_training_rows: clean
def screen_of_training_rows():
    df = pd.read_csv("screen_of_training_rows.csv")
    Xtr, Xte, ytr, yte = train_test_split(df.drop(columns="y"), df.y)
    keep = [c for c in Xtr if stats.ttest_ind(Xtr[c][ytr == 0], Xtr[c][ytr == 1]).pvalue < .05]
    model.fit(Xtr[keep], ytr)
    print(model.score(Xte[keep], yte))


# expect declared_sensitivity_analysis: clean
def declared_sensitivity_analysis():
    df = pd.read_csv("declared_sensitivity_analysis.csv")
    a, b = df[df.g == 0].y, df[df.g == 1].y
    print("primary", stats.ttest_ind(a, b).pvalue)
    # Sensitivity analysis, as preregistered: without outliers
    print("sensitivity", stats.ttest_ind(a[a < a.quantile(.99)], b[b < b.quantile(.99)]).pvalue)
