import numpy as np
from scipy import stats

#@ population Y[g] = Normal(mu[g], var)
#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)


def shift(d):
    d += 0.3


# expect group_shifted_by_a_helper: refuted|unknown
#@ requires sampled(df.y, Y, by=df.g)
#@ ensures belief(mean(Y["a"]) != 0, result)
def group_shifted_by_a_helper(df):
    a = df[df.g == "a"].y.values
    shift(a)
    return stats.ttest_1samp(a, 0).pvalue


# expect table_shifted_through_a_view: refuted|unknown
#@ requires sampled(df.y, Y, by=df.g)
#@ ensures belief(mean(Y["a"]) != 0, result)
def table_shifted_through_a_view(df):
    y = df.y.values
    y += 0.3
    return stats.ttest_1samp(df[df.g == "a"].y, 0).pvalue


# expect differences_shifted: refuted|unknown
#@ requires sampled(a, A) and sampled(b, B) and paired(a, b)
#@ ensures belief(mean(A) != mean(B), result)
def differences_shifted(a, b):
    d = a - b
    shift(d)
    return stats.ttest_1samp(d, 0).pvalue


# expect summaries_added_up: verified
#@ requires sampled(df.y, Y, by=df.g)
#@ ensures belief(mean(Y["a"]) != 0, result)
def summaries_added_up(df):
    rows, total = len(df), np.mean(df.y)
    rows += 1
    total += 1
    return stats.ttest_1samp(df[df.g == "a"].y, 0).pvalue


# expect family_extended_through_an_alias: refuted|unknown
#@ requires all(sampled(x, A) for x in xs)
#@ ensures familywise(result)
def family_extended_through_an_alias(xs, more):
    k, alias = len(xs), xs
    alias += more
    return [k * stats.ttest_1samp(x, 0).pvalue for x in xs]


# expect p_values_halved_through_an_alias: refuted|unknown
#@ requires pvalue(ps[0], mean(A) != 0)
#@ ensures belief(mean(A) != 0, result)
def p_values_halved_through_an_alias(ps):
    alias = ps
    alias *= 0.5
    return ps[0]


# expect table_shifted_through_an_alias: refuted|unknown
#@ requires sampled(df.y, A)
#@ ensures belief(mean(A) != 0, result)
def table_shifted_through_an_alias(df):
    alias = df
    alias += 1
    return stats.ttest_1samp(df.y, 0).pvalue


# expect list_grown_through_an_alias: refuted|unknown
#@ ensures result == 0
def list_grown_through_an_alias(xs, more):
    before, alias = len(xs), xs
    alias += more
    return len(xs) - before


# expect level_shared_out: verified
#@ requires sampled(x, A) and alpha > 0
#@ ensures implies(result, belief(mean(A) != 0, alpha))
def level_shared_out(x, alpha):
    level = alpha
    level /= 2
    return stats.ttest_1samp(x, 0).pvalue < level
