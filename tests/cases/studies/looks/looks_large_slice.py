# expect f: verified
from scipy import stats
#@ population U = Unknown()
#@ population W = Unknown()
#@ requires sampled(x, U) and sampled(y, W) and independent(x, y) and large_sample(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(mean(U) != mean(W), 0.05))
def f(x, y):
    if stats.ttest_ind(x[: len(x) // 2], y[: len(y) // 2], equal_var=False).pvalue < 0.0052:
        return True
    return stats.ttest_ind(x, y, equal_var=False).pvalue < 0.048
