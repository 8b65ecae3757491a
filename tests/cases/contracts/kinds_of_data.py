import math
from itertools import combinations

import numpy as np
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population X = Normal(mu, var)
#@ population Y = Normal(mu_y, var)
#@ population Z = Normal(mu_z, var)
#@ define moved = mean(X) != 0
#@ define twice(a, b) = sampled(a, X) and sampled(b, X)
#@ define arms(x, y, z) = sampled(x, X) and sampled(y, Y) and sampled(z, Z) and independent(x, y, z)
#@ define each = [mean(X) != 0, mean(Y) != 0, mean(Z) != 0]


def p_of(sample, null=0):
    return stats.ttest_1samp(sample, null).pvalue


#@ population U = Unknown()
#@ population Standard = Normal(0, 1)
#@ population Wide = Normal(0, 4)
#@ population Kinds = Categorical(red, green, blue)
#@ population Coin = Bernoulli(chance)


# expect counts: verified
#@ requires sampled(a, Kinds)
#@ ensures belief(proportion(Kinds, 0) != 1 / 3 or proportion(Kinds, 1) != 1 / 3 or proportion(Kinds, 2) != 1 / 3, result)
def counts(a):
    return stats.chisquare(a).pvalue


# expect measurements_as_counts: refuted wrong-test
#@ requires sampled(a, X)
#@ ensures familywise([result])
def measurements_as_counts(a):
    return stats.chisquare(a).pvalue


# expect some_of_the_counts: refuted wrong-test
#@ requires sampled(a, Kinds)
#@ ensures familywise([result])
def some_of_the_counts(a):
    return stats.chisquare(a[:2]).pvalue


# expect padded_counts: refuted wrong-test
#@ requires sampled(a, Kinds)
#@ ensures familywise([result])
def padded_counts(a):
    return stats.chisquare(a + 5).pvalue


# expect table_as_observations: refuted wrong-test
#@ requires sampled(a, (Kinds, Coin)) and large_sample(a)
#@ ensures familywise([result])
def table_as_observations(a):
    return p_of(a)


# expect successes: verified
#@ requires sampled(a, Coin)
#@ ensures belief(proportion(Coin) != 0.5, result)
def successes(a):
    return stats.binomtest(int(a.sum()), a.shape[0]).pvalue


# expect successes_of_fewer_trials: refuted|unknown
#@ requires sampled(a, Coin)
#@ ensures belief(proportion(Coin) != 0.5, result)
def successes_of_fewer_trials(a):
    return stats.binomtest(int(a.sum()), len(a) - 5).pvalue


# expect fits_the_standard: verified
#@ requires sampled(a, U) and known(continuous(U))
#@ ensures belief(U != Standard, result)
def fits_the_standard(a):
    return stats.kstest(a, "norm").pvalue


# expect fits_a_wider_one: verified
#@ requires sampled(a, U) and known(continuous(U))
#@ ensures belief(U != Wide, result)
def fits_a_wider_one(a):
    return stats.kstest(a, stats.norm(0, 2).cdf).pvalue


# expect misfit_read_as_not_normal: refuted untested-claim
#@ requires sampled(a, U) and known(continuous(U))
#@ ensures belief(not normal(U), result)
def misfit_read_as_not_normal(a):
    return stats.kstest(a, "norm").pvalue


# expect fitted_to_itself: refuted|unknown
#@ requires sampled(a, U) and known(continuous(U))
#@ ensures familywise([result])
def fitted_to_itself(a):
    return stats.kstest(a, stats.norm(np.mean(a), np.std(a)).cdf).pvalue


# expect signed_ranks_about_three: verified
#@ requires sampled(a, U) and known(symmetric(U) and continuous(U))
#@ ensures belief(median(U) != 3, result)
def signed_ranks_about_three(a):
    return stats.wilcoxon(a - 3).pvalue


# expect signed_ranks_misread: refuted untested-claim
#@ requires sampled(a, U) and known(symmetric(U) and continuous(U))
#@ ensures belief(median(U) != 0, result)
def signed_ranks_misread(a):
    return stats.wilcoxon(a - 3).pvalue


# expect size_of_a_selection: refuted
#@ requires twice(a, b)
#@ ensures belief(moved, result)
def size_of_a_selection(a, b):
    positive = a[a > 0]
    #@ assume sampled(positive, U)
    return p_of(a) if len(positive) > 10 else p_of(b)


# expect best_list_of_discoveries: refuted
#@ requires arms(x, y, z)
#@ ensures True
def best_list_of_discoveries(x, y, z):
    if p_of(x) < p_of(y):
        #@ claim fdr([each[0]], [p_of(x)])
        print("x")
    else:
        #@ claim fdr([each[1]], [p_of(y)])
        print("y")


# expect chosen_by_an_exception: refuted
#@ requires arms(x, y, z)
#@ ensures True
def chosen_by_an_exception(x, y, z):
    p, q = p_of(x), p_of(y)
    try:
        assert p < q
        #@ claim belief(each[0], p)
    except AssertionError:
        #@ claim belief(each[1], q)
        pass
