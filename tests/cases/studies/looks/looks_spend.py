# expect f: verified
import math
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New) and looks(x, [0.5, 1])
#@ ensures implies(result, belief(mean(New) != 0, 0.05))
def f(x):
    spent = lambda t: 2 - 2 * stats.norm.cdf(stats.norm.ppf(1 - 0.05 / 2) / math.sqrt(t))
    if stats.ttest_1samp(x[: len(x) // 2], 0).pvalue < spent(0.5):
        return True
    return stats.ttest_1samp(x, 0).pvalue < 0.05 - spent(0.5)
