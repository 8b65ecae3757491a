# expect f: refuted
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ requires sampled(x, New) and looks(x, [0.5, 1])
#@ ensures implies(result, belief(mean(New) != 0, 0.05))
def f(x):
    for n in (len(x) // 4, len(x) // 2, len(x)):
        if stats.ttest_1samp(x[:n], 0).pvalue < 0.0294:
            return True
    return False
