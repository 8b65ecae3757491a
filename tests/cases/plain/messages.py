import matplotlib.pyplot as plt
import pandas as pd
from scipy import stats

df = pd.read_csv("trial.csv")
a, b = df[df.arm == "a"], df[df.arm == "b"]
x, y = a["y"], b["y"]


# expect swapped_branches: flagged reversed-conclusion
def swapped_branches():
    t, p = stats.ttest_ind(x, y)
    if p > 0.05:
        print("Reject the null hypothesis")
    else:
        print("Fail to reject the null hypothesis")


# expect swapped_labels: flagged reversed-conclusion
def swapped_labels():
    t, p = stats.ttest_ind(x, y)
    print("not significant" if p < 0.05 else "significant")


# expect swapped_normality: flagged reversed-conclusion
def swapped_normality():
    t, p = stats.shapiro(x)
    if p < 0.05:
        print("The data are normally distributed")
    else:
        print("The data are not normally distributed")


# expect quotes_the_hypothesis: clean
def quotes_the_hypothesis():
    t, p = stats.ttest_ind(x, y)
    if p < 0.05:
        print("Reject the null hypothesis that there is no significant difference")
    else:
        print("Cannot reject; the difference isn't statistically significant")


# expect samples_in_the_wrong_order: flagged reversed-conclusion
def samples_in_the_wrong_order():
    treated = df[df.arm == "t"].y
    control = df[df.arm == "c"].y
    if stats.ttest_ind(control, treated, alternative="greater").pvalue < 0.05:
        print("treated is significantly higher than control")


# expect samples_in_the_right_order: clean
def samples_in_the_right_order():
    treated = df[df.arm == "t"].y
    control = df[df.arm == "c"].y
    if stats.ttest_ind(control, treated, alternative="less").pvalue < 0.05:
        print("treated is significantly higher than control")


# expect rejects_the_alternative: flagged accepts-null
def rejects_the_alternative():
    p = stats.ttest_ind(x, y).pvalue
    if p > 0.05:
        print("Reject the alternative hypothesis")


# expect label_with_a_remark: flagged accepts-null
def label_with_a_remark():
    p = stats.chi2_contingency(pd.crosstab(df.u, df.v))[1]
    if p > 0.05:
        print("Independent (fail to reject H0)")


# expect caption_of_a_flag: flagged accepts-null
def caption_of_a_flag():
    p = stats.ttest_ind(x, y).pvalue
    row = {"same": p > 0.05}
    print("Means are equal:", p > 0.05)


# expect split_over_two_texts: flagged accepts-null
def split_over_two_texts():
    p = stats.ttest_ind(x, y).pvalue
    if p > 0.05:
        print("There is no", "difference between groups")


# expect careful_then_careless: flagged accepts-null
def careful_then_careless():
    p = stats.ttest_ind(x, y).pvalue
    if p > 0.05:
        print("Not significant. The treatment has no effect.")


# expect hypothesis_in_brackets: clean
def hypothesis_in_brackets():
    p = stats.ttest_ind(x, y).pvalue
    if p > 0.05:
        print("We fail to reject the null hypothesis (no difference in means)")


# expect hedge_in_the_line_before: clean
def hedge_in_the_line_before():
    p = stats.ttest_ind(x, y).pvalue
    if p > 0.05:
        print("Not enough evidence to say that")
        print("the drug has no effect")


# expect denied_by_the_other_branch: flagged accepts-null
def denied_by_the_other_branch():
    if stats.ttest_1samp(x, 5)[1] > 0.05:
        print("The mean is 5")
    else:
        print("The mean is not 5")


# expect negation_before_an_effect: flagged accepts-null
def negation_before_an_effect():
    if stats.ttest_ind(x, y)[1] > 0.05:
        print("There is no price difference between regions")


# expect negation_in_a_template: flagged accepts-null
def negation_in_a_template():
    p = stats.ttest_ind(x, y)[1]
    print(f"The means are {'not ' if p > 0.05 else ''}different")


# expect careful_template: clean
def careful_template():
    p = stats.ttest_ind(x, y)[1]
    print(f"The means are {'not ' if p > 0.05 else ''}significantly different")


# expect recalls_the_hypothesis: clean
def recalls_the_hypothesis():
    p = stats.ttest_ind(x, y)[1]
    if p > 0.05:
        print("Fail to reject H0")
        print("H0: the means are equal")


# expect word_that_is_no_label: clean
def word_that_is_no_label():
    p = stats.f_oneway(x, y, df[df.arm == "c"].y)[1]
    if p < 0.05:
        print("reject")
    else:
        print("No significant difference. Skipping post-hoc.")
        plt.axis("equal")


# expect may_be_chance: clean
def may_be_chance():
    p = stats.ttest_ind(x, y)[1]
    if p >= 0.05:
        print("The difference may be due to chance")


# expect answers_a_question: clean
def answers_a_question():
    if stats.kruskal(x, y).pvalue > 0.05:
        print("Do the arms differ? No, scores differ too little for us to tell")


# expect in_turkish: flagged accepts-null
def in_turkish():
    if stats.ttest_ind(x, y).pvalue >= 0.05:
        print("İki grubun ortalaması eşittir")


# expect statistically_equal: flagged accepts-null
def statistically_equal():
    if stats.ttest_ind(x, y).pvalue >= 0.05:
        print("The two builds are statistically equal")


# expect in_a_comment: flagged accepts-null
def in_a_comment():
    t, p = stats.ttest_ind(x, y)
    print(p)
    # p = 0.47 > 0.05, hence accept H0


# expect commented_out: clean
def commented_out():
    t, p = stats.ttest_ind(x, y)
    print(p)
    # if p > 0.05:
    #     print("there is no difference")


# expect in_a_string: flagged accepts-null
def in_a_string():
    t, p = stats.ttest_ind(x, y)
    print(p)
    """
    The p-value is above 0.05. Therefore the two arms have the same mean.
    """


# expect decided_in_comments: flagged multiplicity
def decided_in_comments():
    print(stats.ttest_ind(a.u, b.u))  # significant
    print(stats.ttest_ind(a.v, b.v))  # not significant
    print(stats.ttest_ind(a.w, b.w))  # not significant
    print(stats.ttest_ind(a.z, b.z))  # significant
    print(stats.ttest_ind(a.k, b.k))  # not significant
    print(stats.ttest_ind(a.m, b.m))  # not significant
