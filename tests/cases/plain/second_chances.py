import numpy as np
import pandas as pd
from scipy import stats


# expect until_significant: refuted optional-stopping
def until_significant(recruit):
    scores, p = [], 1.0
    while p > 0.05:
        scores.append(recruit())
        p = stats.ttest_1samp(scores, 0).pvalue
    return scores


# expect growing_slices: refuted optional-stopping
def growing_slices(a, b):
    for n in range(10, len(a), 10):
        if stats.ttest_ind(a[:n], b[:n]).pvalue < 0.05:
            return n


# expect three_looks: refuted optional-stopping
def three_looks(a, b):
    for n in (50, 100, 150):
        if stats.ttest_ind(a[:n], b[:n]).pvalue < 0.05:
            break
    print(n)


# expect day_by_day: refuted optional-stopping
def day_by_day(df):
    for day in sorted(df.day.unique()):
        seen = df[df.day <= day]
        if stats.ttest_ind(seen[seen.arm == "a"].y, seen[seen.arm == "b"].y).pvalue < 0.05:
            print("winner on", day)
            break


# expect running_counts: refuted optional-stopping
def running_counts(days):
    from statsmodels.stats.proportion import proportions_ztest

    won_a = won_b = seen = 0
    for day in days:
        won_a, won_b, seen = won_a + day.a, won_b + day.b, seen + day.n
        if proportions_ztest([won_a, won_b], [seen, seen])[1] < 0.05:
            break


# expect topped_up: refuted optional-stopping
def topped_up(first, extra):
    p = stats.ttest_1samp(first, 0).pvalue
    if p >= 0.05:
        p = stats.ttest_1samp(np.concatenate([first, extra]), 0).pvalue
    return p


# expect planned_looks: clean
def planned_looks(a, b):
    for n in (50, 100, 150):
        if stats.ttest_ind(a[:n], b[:n]).pvalue < 0.05 / 3:
            return n


# expect trimmed_if_needed: refuted retest
def trimmed_if_needed(a, b):
    p = stats.ttest_ind(a, b).pvalue
    if p > 0.05:
        p = stats.ttest_ind(a[a < a.mean() + 2 * a.std()], b).pvalue
    print(p)


# expect another_test_if_needed: refuted retest
def another_test_if_needed(a, b):
    if stats.ttest_ind(a, b).pvalue < 0.05:
        return True
    return stats.mannwhitneyu(a, b).pvalue < 0.05


# expect trimmed_until_it_works: refuted retest
def trimmed_until_it_works(a, b):
    while stats.ttest_ind(a, b).pvalue > 0.05:
        a = a[a < a.max()]
    return a


# expect with_and_without_outliers: flagged retest
def with_and_without_outliers(df):
    print(stats.ttest_ind(df[df.arm == "a"].y, df[df.arm == "b"].y))
    kept = df[np.abs(stats.zscore(df.y)) < 2]
    print(stats.ttest_ind(kept[kept.arm == "a"].y, kept[kept.arm == "b"].y))


# expect trimmed_first: clean
def trimmed_first(df):
    kept = df[df.y < df.y.quantile(0.99)]
    return stats.ttest_ind(kept[kept.arm == "a"].y, kept[kept.arm == "b"].y).pvalue < 0.05


# expect declared_sensitivity: clean
def declared_sensitivity(a, b):
    print(stats.ttest_ind(a, b))
    #@ role sensitivity
    print(stats.ttest_ind(a[a < 100], b))


# expect normality_picks: flagged pretest
def normality_picks(a, b):
    normal = all(stats.shapiro(x).pvalue > 0.05 for x in (a, b))
    test = stats.ttest_ind if normal else stats.mannwhitneyu
    return test(a, b).pvalue


# expect variances_pick: flagged pretest
def variances_pick(a, b):
    return stats.ttest_ind(a, b, equal_var=stats.levene(a, b).pvalue > 0.05)


# expect size_picks: clean
def size_picks(a, b):
    print(stats.shapiro(a))
    return stats.ttest_ind(a, b) if len(a) > 30 else stats.mannwhitneyu(a, b)
