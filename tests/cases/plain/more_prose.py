import numpy as np
from scipy import stats


# expect under_a_pasted_result: flagged accepts-null
def under_a_pasted_result(a, b):
    print(stats.kruskal(a, b))
    # KruskalResult(statistic=1.2, pvalue=0.27)
    # H0 is not rejected, the soils give equal mean yields


# expect about_variables: flagged accepts-null
def about_variables(table):
    print(stats.chi2_contingency(table))
    # We fail to reject H0. The two variables are independent.


# expect a_bare_remark: flagged accepts-null
def a_bare_remark(a, b):
    print(stats.ttest_ind(a, b))  # no difference between the looms


# expect a_remark_on_the_analysis: clean
def a_remark_on_the_analysis(a, b):
    print(stats.ttest_ind(a, b))  # the result is the same with logarithms


# expect the_null_recalled: clean
def the_null_recalled(a, b):
    print(stats.ttest_ind(a, b))
    # We fail to reject the null hypothesis, which says that the means are equal.


# expect an_absence: flagged accepts-null
def an_absence(a, b):
    print(stats.ttest_ind(a, b))
    # The p-value is 0.4. This indicates an absence of a seasonal effect.


# expect alternative_rejected: flagged accepts-null
def alternative_rejected(a, b):
    print("hipótesis nula rechazada" if stats.ttest_ind(a, b).pvalue < 0.05 else "hipótesis alternativa rechazada")


# expect large_and_rejected: flagged reversed-conclusion
def large_and_rejected(a, b):
    print(stats.ttest_ind(a, b))
    # The p-value is 0.62, so we reject the null hypothesis.


# expect small_and_equal: flagged reversed-conclusion
def small_and_equal(a, b):
    print(stats.ttest_ind(a, b))
    # With a very small p value, the means are the same.


# expect small_and_normal: flagged reversed-conclusion
def small_and_normal(a):
    print(stats.shapiro(a))
    # The p-value is less than 0.05, so the heights are normally distributed.


# expect small_and_not_normal: clean
def small_and_not_normal(a):
    print(stats.shapiro(a))
    # The p-value is less than 0.05, so the heights are not normally distributed.


# expect large_and_kept: clean
def large_and_kept(a, b):
    print(stats.ttest_ind(a, b))
    # The p-value is 0.62, so we cannot reject the null hypothesis.


# expect direction_from_a_plot: flagged data-driven-tail
def direction_from_a_plot(a, b):
    # From the boxplot the first kiln looks higher, so we use a one-sided test.
    print(stats.ttest_ind(a, b, alternative="greater"))


# expect flag_by_identity: flagged accepts-null
def flag_by_identity(a, b):
    differs = False
    if stats.ttest_ind(a, b).pvalue < 0.01:
        differs = True
    print("They differ" if differs is True else "There is no difference")


# expect typed_critical_value: flagged accepts-null
def typed_critical_value(x):
    z = (np.mean(x) - 5) / (np.std(x) / np.sqrt(len(x)))
    print("Reject the null hypothesis" if abs(z) > 1.96 else "Accept the null hypothesis")


# expect typed_in_again_without_two: flagged retest
def typed_in_again_without_two():
    print(stats.ttest_1samp([4.1, 5.2, 19.0, 4.8, 5.5, 4.4, 0.2, 5.1], 4))
    print(stats.ttest_1samp([4.1, 5.2, 4.8, 5.5, 4.4, 5.1], 4))


# expect no_space_after_the_stop: flagged accepts-null
def no_space_after_the_stop(a, b):
    print(stats.mannwhitneyu(a, b))
    # The p-value is 0.3, which is too little evidence against the null.So the soils are the same.<br>Nothing is significant.


# expect rejected_and_taken_back: flagged reversed-conclusion
def rejected_and_taken_back(a, b):
    if stats.ttest_ind(a, b).pvalue < 0.05:
        print("We reject the null hypothesis. Hence there is no significant gap between the looms.")


# expect a_question_answered: flagged accepts-null
def a_question_answered(a, b):
    if stats.ttest_ind(a, b)[1] > 0.05:
        answer = "yes"
    else:
        answer = "no"
    print("The yields are equal: {}".format(answer))
