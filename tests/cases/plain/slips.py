# expect against_its_statistic: flagged not-a-p-value
# expect statistic_against_alpha: flagged not-a-p-value
# expect half_as_the_level: flagged not-a-p-value
# expect large_and_rejected: flagged reversed-conclusion
# expect against_its_critical_value: clean
# expect against_alpha: clean
from scipy import stats


def against_its_statistic(wet, dry):
    print(stats.ttest_ind(wet, dry))
    # The p-value is smaller than the t statistic, so we reject the null hypothesis.


def statistic_against_alpha(wet, dry, damp):
    print(stats.f_oneway(wet, dry, damp))
    # Our F statistic is larger than alpha, so we reject H0.


def half_as_the_level(wet, dry):
    print(stats.ttest_ind(wet, dry))
    # As the p-value is less than 0.5 we reject the null hypothesis.


def large_and_rejected(waits):
    print(stats.kstest(waits, "expon"))
    # With a p-value above .05, the null hypothesis is rejected.


def against_its_critical_value(wet, dry):
    print(stats.ttest_ind(wet, dry))
    # The t statistic is greater than the critical value, so we reject the null hypothesis.


def against_alpha(wet, dry):
    print(stats.ttest_ind(wet, dry))
    # The p-value of the t statistic is below alpha, so we reject the null hypothesis.
