# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ requires arms(x, y) and planned(mean(New) - mean(Old) > -2)
#@ ensures belief(mean(New) - mean(Old) > -2, result)
def f(x, y):
    return stats.ttest_ind(x + 2, y, alternative="greater").pvalue
