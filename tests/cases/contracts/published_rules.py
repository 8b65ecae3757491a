# expect-options: --calculus statwhy
from scipy import stats

#@ population X = Normal(mu, var)
#@ population Y = Normal(mu_y, var)
#@ define studies(a, b) = sampled(a, X) and sampled(b, Y) and independent(a, b)


def p_of(sample):
    return stats.ttest_1samp(sample, 0).pvalue


# expect both_by_least: verified
#@ requires studies(a, b)
#@ ensures belief(mean(X) != 0 and mean(Y) != 0, result)
def both_by_least(a, b):
    return min(p_of(a), p_of(b))


# expect either_by_least: refuted selection
#@ requires studies(a, b)
#@ ensures belief(mean(X) != 0 or mean(Y) != 0, result)
def either_by_least(a, b):
    return min(p_of(a), p_of(b))


# expect combined: verified
#@ requires studies(a, b)
#@ ensures belief(mean(X) != 0 or mean(Y) != 0, result)
def combined(a, b):
    return stats.combine_pvalues([p_of(a), p_of(b)]).pvalue


# expect combined_read_as_one: refuted
#@ requires studies(a, b)
#@ ensures belief(mean(X) != 0, result)
def combined_read_as_one(a, b):
    return stats.combine_pvalues([p_of(a), p_of(b)]).pvalue
