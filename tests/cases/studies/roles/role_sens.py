# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ define differs = mean(New) != mean(Old)
#@ requires arms(x, y)
#@ ensures belief(differs, result)
def f(x, y):
    p = stats.ttest_ind(x, y).pvalue
    #@ role sensitivity
    print(stats.mannwhitneyu(x, y).pvalue, stats.ttest_ind(x, y, equal_var=False).pvalue)
    return p
