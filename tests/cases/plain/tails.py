import numpy as np
import pandas as pd
from scipy import stats


# expect follows_the_means: refuted data-driven-tail
def follows_the_means(a, b):
    return stats.ttest_ind(a, b, alternative="greater" if a.mean() > b.mean() else "less").pvalue


# expect larger_first: refuted data-driven-tail
def larger_first(a, b):
    if np.median(a) < np.median(b):
        a, b = b, a
    return stats.mannwhitneyu(a, b, alternative="greater").pvalue


# expect better_tail: refuted data-driven-tail
def better_tail(a, b):
    return min(stats.ttest_ind(a, b, alternative=side).pvalue for side in ("less", "greater"))


# expect one_sided_afterwards: flagged data-driven-tail
def one_sided_afterwards(a, b):
    print(stats.ttest_ind(a, b))
    print(stats.ttest_ind(a, b, alternative="less"))


# expect halved: refuted data-driven-tail
def halved(a, b):
    t, p = stats.ttest_ind(a, b)
    print(t, "larger" if p / 2 < 0.05 else "unclear")


# expect halved_with_the_sign: clean
def halved_with_the_sign(a, b):
    t, p = stats.ttest_ind(a, b)
    return (p / 2 if t > 0 else 1 - p / 2) < 0.05


# expect halved_with_the_means: clean
def halved_with_the_means(a, b):
    p = stats.ttest_ind(a, b).pvalue
    return p / 2 < 0.05 and a.mean() > b.mean()


# expect planned: clean
def planned(a, b):
    return stats.ttest_ind(a, b, alternative="greater").pvalue < 0.05


# expect given_by_the_caller: clean
def given_by_the_caller(a, b, side):
    return stats.ttest_ind(a, b, alternative=side).pvalue < 0.05


# expect halved_and_formatted: refuted data-driven-tail
def halved_and_formatted(x):
    half = float("{:.4f}".format(stats.ttest_1samp(x, 10).pvalue / 2))
    return "higher" if half <= 0.05 else "unclear"
