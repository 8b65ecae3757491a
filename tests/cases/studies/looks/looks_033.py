# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New) and looks(x, [0.33, 0.67, 1])
#@ ensures implies(result, belief(mean(New) != 0, 0.05))
def f(x):
    for t in [0.33, 0.67, 1]:
        if stats.ttest_1samp(x[: int(t * len(x))], 0).pvalue < 0.022:
            return True
    return False
