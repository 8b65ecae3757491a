import numpy as np
import pandas as pd
import pingouin as pg
from scipy import stats

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect cut_to_align: flagged multiplicity
def cut_to_align():
    for c in df.columns:
        n = min(len(df[c].dropna()), len(df.y))
        print(c, stats.pearsonr(df[c].dropna()[:n], df.y[:n])[1] < 0.05)


# expect mild_level_for_many: flagged multiplicity
def mild_level_for_many():
    rows = [(c, stats.ttest_ind(a[c], b[c]).pvalue) for c in df.columns]
    for row in rows:
        if row[1] < 0.005:
            print(row)


# expect mild_level_for_few: clean
def mild_level_for_few():
    for c in ["u", "v", "w", "z"]:
        p = stats.ttest_ind(a[c], b[c]).pvalue
        if p < 0.005:
            print(c, p)


# expect halved_and_many: flagged multiplicity
def halved_and_many():
    for c in df.columns:
        if stats.ttest_ind(a[c], b[c]).pvalue / 2 < 0.05:
            print(c)


# expect told_in_comments: flagged retest
def told_in_comments():
    print(stats.ttest_ind(x, y))
    # p = 0.31 > 0.05
    print(stats.mannwhitneyu(x, y))
    # By ranks the gap is significant.


# expect both_agree: clean
def both_agree():
    print(stats.ttest_ind(x, y))
    # The gap is significant.
    print(stats.mannwhitneyu(x, y))
    # By ranks it is significant too.


# expect between_after_within: flagged wrong-test
def between_after_within():
    print(pg.rm_anova(df, dv="y", within="dose", subject="id"))
    print(df.pairwise_tukey(dv="y", between="dose"))


# expect fitted_through_attributes: flagged wrong-test
def fitted_through_attributes():
    for run in load_runs():
        print(stats.kstest(np.array(run.times), "norm", (run.mean, run.std)))


# expect known_parameters: clean
def known_parameters():
    mean, std = 100, 15
    print(stats.kstest(x, "norm", (mean, std)))


# expect samples_swapped: flagged data-driven-tail
def samples_swapped():
    print(stats.t.sf(stats.ttest_ind(x, y).statistic, 40) < 0.05)
    print(stats.t.sf(stats.ttest_ind(y, x).statistic, 40) < 0.05)


# expect one_tail_by_hand: clean
def one_tail_by_hand():
    p = stats.t.sf(stats.ttest_ind(x, y).statistic, 40)
    print(p)


# expect conclusion_after_a_low_statistic: flagged accepts-null
def conclusion_after_a_low_statistic():
    print(stats.ttest_ind(x, y))
    # The statistic is low, and the p-value is 0.2.
    # We do not reject the null hypothesis, and conclude that there is no difference in yield.
