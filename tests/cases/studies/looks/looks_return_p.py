# expect f: refuted optional-stopping
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New) and looks(x, [0.5, 1])
#@ ensures belief(mean(New) != 0, result)
def f(x):
    p = stats.ttest_1samp(x[: len(x) // 2], 0).pvalue
    if p < 0.0294:
        return p
    return stats.ttest_1samp(x, 0).pvalue
