# expect f: refuted|unknown
from scipy import stats
#@ population A = Normal(mu, var)
#@ requires sampled(x, A) and len(x) == 50 and large_sample(x) and looks(x, [0.1, 1])
#@ ensures implies(result, belief(mean(A) != 0, 0.05))
def f(x):
    return abs(stats.ttest_1samp(x[:5], 0).statistic) > 2.24 or abs(stats.ttest_1samp(x, 0).statistic) > 2.24
