# expect f: verified
from scipy import stats
#@ population PN = Bernoulli(p_new)
#@ population PO = Bernoulli(p_old)
#@ define coins(x, y) = sampled(x, PN) and sampled(y, PO) and independent(x, y) and large_sample(x, y)
from statsmodels.stats.proportion import confint_proportions_2indep
#@ requires coins(x, y)
#@ ensures implies(result, belief(proportion(PN) - proportion(PO) > -0.1, 0.025))
def f(x, y):
    lo, hi = confint_proportions_2indep(x.sum(), len(x), y.sum(), len(y))
    return lo > -0.1
