# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ define differs = mean(New) != mean(Old)
#@ requires arms(x, y) and looks([x, y], [0.5, 1]) and len(x) == 100 and len(y) == 100
#@ ensures implies(result == "works", belief(differs, 0.05))
def f(x, y):
    p = stats.ttest_ind(x[:50], y[:50]).pvalue
    if p < 0.0294:
        return "works"
    if p > 0.5:
        return "futile"
    return "works" if stats.ttest_ind(x, y).pvalue < 0.0294 else "no"
