# expect f: verified
from scipy import stats
#@ population PN = Bernoulli(p_new)
#@ population PO = Bernoulli(p_old)
#@ define coins(x, y) = sampled(x, PN) and sampled(y, PO) and independent(x, y) and large_sample(x, y)
from statsmodels.stats.proportion import proportions_ztest
#@ requires coins(x, y) and looks([x, y], [0.5, 1])
#@ ensures implies(result, belief(proportion(PN) != proportion(PO), 0.05))
def f(x, y):
    a, b = x[: len(x) // 2], y[: len(y) // 2]
    if proportions_ztest([a.sum(), b.sum()], [len(a), len(b)])[1] < 0.0294:
        return True
    return proportions_ztest([x.sum(), y.sum()], [len(x), len(y)])[1] < 0.0294
