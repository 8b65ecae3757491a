# expect f: verified
from scipy import stats
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
#@ define differs = mean(New) != mean(Old)
#@ requires arms(x, y) and len(x) == 300 and len(y) == 300 and looks(x, [1/3, 2/3, 1]) and looks(y, [1/3, 2/3, 1])
#@ ensures implies(result, belief(differs, 0.05))
def f(x, y):
    for n, a in zip([100, 200, 300], [0.0005, 0.0141, 0.0451]):
        if stats.ttest_ind(x[:n], y[:n]).pvalue < a:
            return True
    return False
