# expect f: verified
from scipy import stats
#@ population PN = Bernoulli(p_new)
from statsmodels.stats.proportion import proportion_confint
#@ requires sampled(x, PN) and large_sample(x)
#@ ensures implies(result, belief(proportion(PN) > 0.3, 0.025))
def f(x):
    lo, hi = proportion_confint(x.sum(), len(x), alpha=0.05, method="wilson")
    return lo > 0.3
