# A class that may change leaves the file's contracts unknown.
from scipy import stats

#@ population A = Normal(mu_a, var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


class Cfg:
    k = 2


# expect changed_through_an_instance: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def changed_through_an_instance(x, y):
    c = Cfg()
    type(c).k = 1
    return Cfg.k * min(t_test(x), t_test(y))
