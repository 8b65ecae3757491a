# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ requires arms(x, y) and planned(abs(mean(New) - mean(Old)) < 1)
#@ ensures belief(-1 < mean(New) - mean(Old) < 1, result)
def f(x, y):
    lo = stats.ttest_ind(x + 1, y, alternative="greater").pvalue
    hi = stats.ttest_ind(x - 1, y, alternative="less").pvalue
    return max(lo, hi)
