# expect f: verified
from scipy import stats
#@ population PN = Bernoulli(p_new)
#@ population PO = Bernoulli(p_old)
#@ define coins(x, y) = sampled(x, PN) and sampled(y, PO) and independent(x, y) and large_sample(x, y)
from statsmodels.stats.proportion import test_proportions_2indep
#@ requires coins(x, y) and planned(proportion(PN) - proportion(PO) > -0.1)
#@ ensures belief(proportion(PN) - proportion(PO) > -0.1, result)
def f(x, y):
    return test_proportions_2indep(x.sum(), len(x), y.sum(), len(y), value=-0.1, alternative="larger").pvalue
