import numpy as np
import pandas as pd
from scipy import stats
import pingouin as pg
import scikit_posthocs as sp


# expect before_and_after: flagged wrong-test
def before_and_after(df):
    return stats.ttest_ind(df["bp_before"], df["bp_after"])


# expect same_rows: flagged wrong-test
def same_rows():
    runs = pd.read_csv("runs.csv")
    return stats.mannwhitneyu(runs.forest.values, runs.boosting.values)


# expect typed_in: flagged wrong-test
def typed_in():
    pre, post = [12, 15, 11, 19, 14, 17], [14, 15, 13, 22, 15, 20]
    return stats.ttest_ind(pre, post)


# expect groups_side_by_side: clean
def groups_side_by_side():
    plots = pd.read_csv("plots.csv")
    return stats.ttest_ind(plots["clay"].dropna(), plots["sand"].dropna())


# expect independent_after_friedman: flagged wrong-test
def independent_after_friedman(a, b, c):
    if stats.friedmanchisquare(a, b, c).pvalue < 0.05:
        print(sp.posthoc_dunn([a, b, c], p_adjust="holm"))


# expect subjects_named_elsewhere: flagged wrong-test
def subjects_named_elsewhere(df):
    print(pg.friedman(data=df, dv="y", within="cond", subject="id"))
    print(stats.ttest_ind(df[df.cond == "a"].y, df[df.cond == "b"].y))


# expect cut_to_fit: flagged wrong-test
def cut_to_fit(a, b):
    n = min(len(a), len(b))
    return stats.ttest_rel(a[:n], b[:n])


# expect pasted_name: flagged wrong-test
def pasted_name(df):
    return stats.ttest_ind(df[df.arm == "a"].y, df[df.arm == "a"].y)


# expect five_pairs: flagged wrong-test
def five_pairs():
    return stats.wilcoxon([3.1, 2.2, 4.0, 3.3, 2.9], [3.5, 2.9, 4.1, 4.0, 3.4])


# expect six_pairs: clean
def six_pairs():
    return stats.wilcoxon([3.1, 2.2, 4.0, 3.3, 2.9, 1.0], [3.5, 2.9, 4.1, 4.0, 3.4, 2.0])


# expect means_as_samples: refuted wrong-test
def means_as_samples(a, b):
    return stats.ttest_ind([a.mean()], [b.mean()])


# expect replicates: refuted pseudoreplication
def replicates(a):
    means = [np.random.choice(a, len(a)).mean() for _ in range(1000)]
    return stats.ttest_1samp(means, 0)


# expect standard_normal: flagged wrong-test
def standard_normal(df):
    return stats.kstest(df["height"], "norm")


# expect fitted_normal: flagged wrong-test
def fitted_normal(x):
    return stats.kstest(x, "norm", args=(x.mean(), x.std()))


# expect stated_normal: clean
def stated_normal(df):
    return stats.kstest(df["iq"], "norm", args=(100, 15))


# expect shares: refuted wrong-test
def shares():
    return stats.chisquare([0.5, 0.3, 0.2], [0.4, 0.4, 0.2])


# expect normalised_counts: refuted wrong-test
def normalised_counts(df):
    return stats.chi2_contingency(pd.crosstab(df.arm, df.cured, normalize="index"))


# expect sparse: flagged wrong-test
def sparse():
    return stats.chi2_contingency([[1, 6], [5, 2]])


# expect labels_and_scores: flagged wrong-test
def labels_and_scores(labels, scores):
    return stats.mannwhitneyu(labels, scores)


# expect old_tail: flagged data-driven-tail
def old_tail(a, b):
    return pg.ttest(a, b, tail="one-sided")


# expect unadjusted_post_hoc: flagged multiplicity
def unadjusted_post_hoc(df):
    print(sp.posthoc_dunn(df, val_col="y", group_col="arm"))


# expect adjusted_post_hoc: clean
def adjusted_post_hoc(df):
    table = pg.pairwise_tests(data=df, dv="y", between="arm", padjust="bonf")
    print(table, table[table["p-corr"] < 0.05])


# expect adjusted_then_ignored: refuted multiplicity
def adjusted_then_ignored(df):
    table = pg.pairwise_tests(data=df, dv="y", between="arm", padjust="holm")
    print(table[table["p-unc"] < 0.05])


# expect pingouin_screen: refuted multiplicity
def pingouin_screen(a, b):
    return [c for c in a.columns if pg.ttest(a[c], b[c])["p-val"].values[0] < 0.05]


# expect survival_screen: refuted multiplicity
def survival_screen(df, markers):
    from lifelines.statistics import logrank_test

    for marker in markers:
        high, low = df[df[marker] == 1], df[df[marker] == 0]
        if logrank_test(high.time, low.time, high.event, low.event).p_value < 0.05:
            print(marker)


# expect counts_as_samples: refuted wrong-test
def counts_as_samples(df):
    spring, autumn = df[df.season == 1]["order"].count(), df[df.season == 3]["order"].count()
    return stats.ttest_ind([spring], [autumn]).pvalue


# expect actual_against_quoted: flagged wrong-test
def actual_against_quoted(df):
    return stats.ttest_ind(df["actual_cost"], df["quoted_cost"]).pvalue
