import numpy as np
import pandas as pd
from scipy import stats


# expect no_difference: flagged accepts-null
def no_difference(a, b):
    if stats.ttest_ind(a, b).pvalue < 0.05:
        print("the drug works")
    else:
        print(f"the drug has no effect on {a.name}")


# expect accepted: flagged accepts-null
def accepted(a, b):
    return "Accept H0" if stats.ttest_rel(a, b)[1] > 0.05 else "Reject H0"


# expect in_spanish: flagged accepts-null
def in_spanish(a, b):
    if stats.kruskal(a, b).pvalue >= 0.05:
        print("Las medianas son iguales")


# expect default_label: flagged accepts-null
def default_label(a, b):
    verdict = "the groups are the same"
    if stats.ttest_ind(a, b).pvalue < 0.05:
        verdict = "the groups differ"
    print(verdict)


# expect label_of_a_column: flagged accepts-null
def label_of_a_column(a, b):
    table = pd.DataFrame({"p": [stats.ttest_ind(a, b).pvalue]})
    table["groups"] = (table.p < 0.05).map({True: "differ", False: "equal"})
    return table


# expect careful: clean
def careful(a, b):
    if stats.ttest_ind(a, b).pvalue > 0.05:
        print("No significant difference; we fail to reject the hypothesis that the means are equal")


# expect equivalence: clean
def equivalence(x):
    above = stats.ttest_1samp(x, -1, alternative="greater").pvalue
    below = stats.ttest_1samp(x, 1, alternative="less").pvalue
    print("equivalent" if above < 0.05 and below < 0.05 else "not shown to be equivalent")


# expect unpacked_backwards: refuted not-a-p-value
def unpacked_backwards(a, b):
    p, t = stats.ttest_ind(a, b)
    return p < 0.05


# expect labelled_wrongly: refuted not-a-p-value
def labelled_wrongly(a, b):
    print(f"p = {stats.mannwhitneyu(a, b)[0]:.3f}")


# expect degrees_of_freedom: refuted not-a-p-value
def degrees_of_freedom(table):
    return stats.chi2_contingency(table)[2] < 0.05


# expect small_correlation: clean
def small_correlation(x, y):
    r, p = stats.pearsonr(x, y)
    return p < 0.05, r < 0.05


# expect by_appearance: flagged accepts-null
def by_appearance(a, b):
    if stats.ks_2samp(a, b).pvalue > 0.05:
        print("the two samples look equal")


# expect level_is_no_hedge: flagged accepts-null
def level_is_no_hedge(old, new):
    if stats.ttest_ind(old, new).pvalue >= 0.05:
        print("At the 5% significance level, the coating does not improve wear.")
