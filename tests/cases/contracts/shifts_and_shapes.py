# A shift must be one number, and a test of spread needs one shape.
import numpy as np
import pandas as pd
from scipy import stats

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population Y[arm] = Normal(mu[arm], var)
#@ population G = Gamma(k, s)
#@ population H = Gamma(k2, s2)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


# expect shift_may_be_an_array: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise([result])
def shift_may_be_an_array(x, base):
    return t_test(x - base)


# expect both_shifted_by_an_array: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
def both_shifted_by_an_array(x, y, base):
    return stats.ttest_ind(x - base, y - base).pvalue


# expect shifted_by_a_trend: refuted|unknown
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
def shifted_by_a_trend(x, y):
    return stats.ttest_ind(x + np.arange(20), y + np.arange(20)).pvalue


# expect shifted_by_the_null_value: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != m, result)
def shifted_by_the_null_value(x, m):
    return t_test(x - m)


# expect levene_across_families: refuted|unknown
#@ requires sampled(x, A) and sampled(y, G) and independent(x, y)
#@ ensures belief(variance(A) != variance(G), result)
def levene_across_families(x, y):
    return stats.levene(x, y).pvalue


# expect levene_across_shapes: refuted|unknown
#@ requires sampled(x, H) and sampled(y, G) and independent(x, y)
#@ ensures belief(variance(H) != variance(G), result)
def levene_across_shapes(x, y):
    return stats.levene(x, y).pvalue


# expect missing_labels_not_counted: refuted|unknown
def missing_labels_not_counted():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ps = [t_test(g.y) * d.arm.nunique() for _, g in d.groupby("arm", dropna=False)]
    #@ claim familywise(ps)


# expect missing_labels_counted: verified
def missing_labels_counted():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    ps = [t_test(g.y) for _, g in d.groupby("arm", dropna=False)]
    qs = [p * len(ps) for p in ps]
    #@ claim familywise(qs)
