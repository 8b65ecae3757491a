# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ define arms(x, y) = sampled(x, New) and sampled(y, Old) and independent(x, y)
import pingouin as pg
#@ requires arms(x, y)
#@ ensures belief(abs(mean(New) - mean(Old)) < 1, result)
def f(x, y):
    return pg.tost(x, y, bound=1, correction=False)["pval"].iloc[0]
