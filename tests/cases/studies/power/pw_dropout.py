# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ define differs = mean(New) != mean(Old)
#@ requires arms(x, y) and len(x) >= 64 and len(y) >= 64
#@ ensures belief(differs, result) and power(0.5, min(len(x), len(y)), 0.05) >= 0.8
def f(x, y):
    return stats.ttest_ind(x, y).pvalue
