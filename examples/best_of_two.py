"""Two trials of one drug, reported in two ways."""

from scipy.stats import ttest_1samp

#@ population Effect = Normal(mu, var)


#@ requires sampled(first, Effect) and sampled(second, Effect)
#@ ensures belief(mean(Effect) != 0, result)
def hacked(first, second):
    p = ttest_1samp(first, 0).pvalue
    q = ttest_1samp(second, 0).pvalue
    return min(p, q)


#@ requires sampled(first, Effect) and sampled(second, Effect)
#@ ensures belief(mean(Effect) != 0, result)
def repaired(first, second):
    p = ttest_1samp(first, 0).pvalue
    q = ttest_1samp(second, 0).pvalue
    return 2 * min(p, q)
