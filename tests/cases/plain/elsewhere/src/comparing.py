from scipy import stats

# This function ends past the end of the script that calls it. Its place in this file is no place in that one.
# ------------------------------------------------------------------------------------------------------------------


def p_of(values):
    return stats.ttest_1samp(values, 0).pvalue
