import settings
from scipy import stats

#@ population A = Normal(mu, v)


def share(*parts, over=1):
    return 1 / over / (1 + len(parts))


def inverse(*parts, over=1):
    return 1 / over


# expect written_out: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def written_out(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return p * inverse(**{"over": 0.5})


# expect from_elsewhere: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def from_elsewhere(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return p * inverse(**settings.load())


# expect keys_by_position: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def keys_by_position(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return p * share(*{"over": 1})
