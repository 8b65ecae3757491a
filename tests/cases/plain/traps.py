import numpy as np
import pandas as pd
from scipy import stats

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect typed_nan: flagged not-a-p-value
def typed_nan():
    u = [1.2, 3.4, np.nan, 2.2, 5.1, 4.4]
    v = [2.2, 3.1, 4.0, 5.5, 1.0, 2.0]
    print(stats.ttest_ind(u, v))


# expect nan_omitted: clean
def nan_omitted():
    u = [1.2, 3.4, np.nan, 2.2, 5.1, 4.4]
    v = [2.2, 3.1, 4.0, 5.5, 1.0, 2.0]
    print(stats.ttest_ind(u, v, nan_policy="omit"))


# expect nan_from_where: flagged not-a-p-value
def nan_from_where():
    u = df.y.where(df.arm == "a")
    v = df.y.where(df.arm == "b")
    print(stats.ttest_ind(u, v))


# expect nan_from_a_shift: flagged not-a-p-value
def nan_from_a_shift():
    print(stats.pearsonr(df.u.shift(1), df.v))


# expect nan_dropped: clean
def nan_dropped():
    print(stats.ttest_1samp(df.u.pct_change().dropna(), 0))
    print(stats.ttest_1samp(df.u.diff()[1:], 0))


# expect old_default_tail: flagged data-driven-tail
def old_default_tail():
    u, p = stats.mannwhitneyu(x, y, alternative=None)
    print(p < 0.05)


# expect halved_twice: flagged data-driven-tail
def halved_twice():
    t, p = stats.ttest_ind(x, y, alternative="greater")
    if p / 2 < 0.05:
        print("x is greater")


# expect standard_normal_on_a_file: flagged wrong-test
def standard_normal_on_a_file():
    v = np.loadtxt("v.txt")
    print(stats.kstest(v, "norm"))


# expect sparse_wide_table: flagged wrong-test
def sparse_wide_table():
    print(stats.chi2_contingency([[3, 1, 0], [1, 4, 2]]))


# expect full_table: clean
def full_table():
    print(stats.chi2_contingency([[30, 10], [15, 40]]))


# expect expected_shares: flagged wrong-test
def expected_shares():
    print(stats.chisquare([30, 50, 20], f_exp=[0.3, 0.4, 0.3]))


# expect percentages: flagged wrong-test
def percentages():
    o = df.k.value_counts()
    print(stats.chisquare(o / o.sum() * 100))


# expect unequal_totals: flagged wrong-test
def unequal_totals():
    print(stats.chisquare([30, 50, 20], f_exp=[40, 40, 40]))


# expect with_margins: flagged wrong-test
def with_margins():
    print(stats.chi2_contingency(pd.crosstab(df.u, df.v, margins=True)))


# expect margins_cut_off: clean
def margins_cut_off():
    t = pd.crosstab(df.u, df.v, margins=True)
    print(stats.chi2_contingency(t.iloc[:-1, :-1]))


# expect scaled_expectations: clean
def scaled_expectations():
    o = df.k.value_counts()
    print(stats.chisquare(o, f_exp=np.array([0.3, 0.4, 0.3]) * o.sum()))
    print(stats.chisquare([30, 50, 20], f_exp=[33.5, 33.5, 33]))


# expect typed_labels: flagged wrong-test
def typed_labels():
    y_true = [0, 1, 1, 0, 1, 0, 0, 1]
    y_score = [0.1, 0.8, 0.7, 0.3, 0.9, 0.2, 0.4, 0.6]
    print(stats.mannwhitneyu(y_true, y_score))


# expect column_that_splits_rows: flagged wrong-test
def column_that_splits_rows():
    print(stats.ttest_ind(df["arm"], df["y"]))


# expect mask_as_a_sample: flagged wrong-test
def mask_as_a_sample():
    print(stats.ttest_ind(df["smoker"] == "yes", df["y"]))


# expect columns_of_a_matrix: flagged wrong-test
def columns_of_a_matrix():
    m = np.loadtxt("m.txt")
    before, after = m[:, 0], m[:, 1]
    print(stats.ttest_ind(before, after))


# expect pairs_of_strangers: flagged wrong-test
def pairs_of_strangers():
    print(stats.ttest_rel(df[df.sex == "male"].y, df[df.sex == "female"].y))


# expect sorted_apart: flagged wrong-test
def sorted_apart():
    print(stats.wilcoxon(sorted(df.pre), sorted(df.post)))


# expect one_made_from_the_other: flagged wrong-test
def one_made_from_the_other():
    before = np.random.normal(5, 1, 30)
    after = before + np.random.normal(1, 1, 30)
    print(stats.ttest_ind(before, after))


# expect two_classes: clean
def two_classes():
    old_method = [61, 70, 66, 72, 68, 64]
    new_method = [75, 71, 80, 77, 69, 83]
    print(stats.ttest_ind(old_method, new_method))


# expect two_means: flagged wrong-test
def two_means():
    print(stats.ttest_ind(x.mean(), y.mean()))


# expect resampled_rows: flagged pseudoreplication
def resampled_rows():
    bx = [x.sample(frac=1, replace=True).mean() for _ in range(1000)]
    by = [y.sample(frac=1, replace=True).mean() for _ in range(1000)]
    print(stats.ttest_ind(bx, by))


# expect resampled_matrix: flagged pseudoreplication
def resampled_matrix():
    rng = np.random.default_rng()
    bx = rng.choice(x, (1000, len(x))).mean(axis=1)
    by = rng.choice(y, (1000, len(y))).mean(axis=1)
    print(stats.ttest_ind(bx, by))


# expect replicates_stored_by_position: flagged pseudoreplication
def replicates_stored_by_position():
    bx = np.empty(1000)
    by = np.empty(1000)
    for i in range(1000):
        bx[i] = np.mean(np.random.choice(x, len(x)))
        by[i] = np.median(np.random.choice(y, len(y)))
    print(stats.mannwhitneyu(bx, by))


# expect copied_values: flagged pseudoreplication
def copied_values():
    print(stats.ttest_ind(np.repeat(x, 10), np.repeat(y, 10)))


# expect best_against_worst: flagged selection
def best_against_worst():
    m = df.groupby("arm").y.mean()
    best, worst = m.idxmax(), m.idxmin()
    print(stats.ttest_ind(df[df.arm == best].y, df[df.arm == worst].y).pvalue < 0.05)


# expect split_by_the_outcome: flagged wrong-test
def split_by_the_outcome():
    hi = df[df.y > df.y.median()].y
    lo = df[df.y <= df.y.median()].y
    print(stats.ttest_ind(hi, lo))


# expect against_its_own_mean: flagged wrong-test
def against_its_own_mean():
    print(stats.ttest_1samp(x, x.mean()))


# expect part_against_whole: flagged wrong-test
def part_against_whole():
    print(stats.ttest_ind(x, df.y))
