# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New) and looks(x, [0.25, 0.5, 0.75, 1.0])
#@ ensures implies(result, belief(mean(New) != 0, 0.05))
def f(x):
    n = len(x)
    for k in range(1, 5):
        if stats.ttest_1samp(x[: n * k // 4], 0).pvalue < 0.0182:
            return True
    return False
