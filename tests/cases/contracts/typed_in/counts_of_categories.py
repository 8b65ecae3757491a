import pandas as pd
from scipy import stats

#@ population C = Categorical(p1, p2, p3)
#@ population Even = Categorical(1/3, 1/3, 1/3)


# expect all_three: verified
def all_three():
    x = [30, 45, 25]
    #@ assume sampled(x, C)
    p = stats.chisquare(x).pvalue
    #@ claim belief(C != Even, p)


# expect one_left_out: refuted wrong-test
def one_left_out():
    x = [31, 46]
    #@ assume sampled(x, C)
    p = stats.chisquare(x).pvalue
    #@ claim belief(C != Even, p)


# expect percentages: refuted wrong-test
def percentages():
    x = [30.5, 44.5, 25]
    #@ assume sampled(x, C)
    p = stats.chisquare(x).pvalue
    #@ claim belief(C != Even, p)


# expect column_of_observations: unknown
#@ requires sampled(d.kind, C)
#@ ensures belief(C != Even, result)
def column_of_observations(d: pd.DataFrame):
    return stats.chisquare(d.kind).pvalue


# expect column_of_counts: verified
#@ requires sampled(d.total, C) and len(d.total) == 3
#@ ensures belief(C != Even, result)
def column_of_counts(d: pd.DataFrame):
    return stats.chisquare(d.total).pvalue
