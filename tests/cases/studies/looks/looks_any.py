# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New) and looks(x, [0.5, 1])
#@ ensures implies(result, belief(mean(New) != 0, 0.05))
def f(x):
    p1 = stats.ttest_1samp(x[: len(x) // 2], 0).pvalue
    p2 = stats.ttest_1samp(x, 0).pvalue
    return min(p1, p2) <= 0.0294
