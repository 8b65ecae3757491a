# expect f: refuted optional-stopping
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New) and looks(x, [0.5, 1])
#@ ensures implies(result, belief(mean(New) != 0, 0.05))
def f(x):
    if stats.ttest_1samp(x[: len(x) // 2], 0).pvalue < 0.035:
        return True
    return stats.ttest_1samp(x, 0).pvalue < 0.035
