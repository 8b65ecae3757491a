import numpy as np
import pandas as pd
import pingouin as pg
from scipy import stats

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect daily_means: clean
def daily_means():
    u = a.set_index("t").resample("D").y.mean()
    v = b.set_index("t").resample("D").y.mean()
    t, p = stats.ttest_ind(u, v)
    print("significant" if p < 0.05 else "not significant")


# expect sizes_of_groups: clean
def sizes_of_groups():
    u = a.groupby("id").size()
    v = b.groupby("id").size()
    print(stats.mannwhitneyu(u, v).pvalue < 0.05)


# expect joined_columns: clean
def joined_columns():
    print(stats.ttest_ind(pd.concat([x, a.z]), pd.concat([y, b.z])).pvalue < 0.05)


# expect tables_of_one_column: clean
def tables_of_one_column():
    u = pd.read_csv("u.csv")
    v = pd.read_csv("v.csv")
    if stats.ttest_ind(u, v).pvalue < 0.05:
        print("significant")


# expect tables_of_many_columns: refuted multiplicity
def tables_of_many_columns():
    u = pd.read_csv("u.csv")
    v = pd.read_csv("v.csv")
    print(stats.ttest_ind(u.fillna(0), v.fillna(0)).pvalue < 0.05)


# expect scaled_in_place: clean
def scaled_in_place():
    ps = [stats.ttest_ind(a[c], b[c]).pvalue for c in df.columns]
    for i in range(len(ps)):
        ps[i] *= len(ps)
    print([p < 0.05 for p in ps])


# expect recalled_after_a_colon: clean
def recalled_after_a_colon():
    if stats.ttest_ind(x, y).pvalue > 0.05:
        print("Cannot reject H0: both arms have the same mean")


# expect concluded_after_a_colon: flagged accepts-null
def concluded_after_a_colon():
    if stats.ttest_ind(x, y).pvalue < 0.05:
        print("Reject H0: the feed changes the yield")
    else:
        print("Cannot reject H0: the feed has no effect")


# expect share_of_nulls: clean
def share_of_nulls():
    ps = np.array([stats.ttest_ind(a[c], b[c]).pvalue for c in df.columns])
    print("share of true nulls", 2 * (ps > 0.5).mean())


# expect nothing_is_small: clean
def nothing_is_small():
    ps = [stats.ttest_ind(a[c], b[c]).pvalue for c in df.columns]
    if min(ps) > 0.05:
        print("not one raw p-value is small")


# expect ratio_in_words: clean
def ratio_in_words():
    p = stats.binomtest(len(a), len(df)).pvalue
    print("stop" if p < 0.01 else "The sample ratio is fine: the arms are equal in size")


# expect half_in_either_direction: flagged data-driven-tail
def half_in_either_direction():
    t, p = stats.ttest_ind(x, y)
    if p / 2 < 0.05:
        print("a is higher" if t > 0 else "a is lower")


# expect column_of_money: flagged multiplicity
def column_of_money():
    for c in ["income", "balance", "loans", "visits"]:
        if stats.ttest_ind(a[c], b[c]).pvalue < 0.05:
            print(c)


# expect first_after_sorting_in_place: flagged selection
def first_after_sorting_in_place():
    rows = [(stats.ttest_ind(a[c], b[c]).pvalue, c) for c in df.columns]
    rows.sort()
    print(rows[0])


# expect drawn_from_not_significant: flagged accepts-null
def drawn_from_not_significant():
    if stats.ttest_ind(x, y).pvalue > 0.05:
        print("Not significant: the feed does not work")


# expect either_of_two_calls: refuted multiplicity
def either_of_two_calls():
    if stats.ttest_ind(x, y).pvalue < 0.05 or stats.ttest_ind(a.z, b.z).pvalue < 0.05:
        print("the feed helps")


# expect second_wave: flagged optional-stopping
def second_wave():
    p = stats.ttest_ind(x, y).pvalue
    if p > 0.05:
        late = pd.read_csv("late.csv")
        p = stats.ttest_ind(pd.concat([x, late.y[late.arm == "a"]]), pd.concat([y, late.y[late.arm == "b"]])).pvalue
    print(p < 0.05)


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
