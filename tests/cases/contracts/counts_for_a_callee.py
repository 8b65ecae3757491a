import numpy as np
import pandas as pd
from scipy import stats

#@ population C = Categorical(p1, p2, p3)
#@ population Even = Categorical(1/3, 1/3, 1/3)
#@ population Usual = Categorical(0.5, 0.3, 0.2)


#@ requires sampled(counts, C)
#@ ensures belief(C != Even, result)
def fit(counts):
    return stats.chisquare(counts).pvalue


#@ requires sampled(counts, C)
#@ ensures belief(C != Even, result)
def hand_on(counts):
    return fit(counts)


# expect counted: verified
def counted():
    d = pd.read_csv("study.csv")
    x = d.kind.value_counts()
    #@ assume sampled(x, C)
    p = hand_on(x)
    #@ claim belief(C != Even, p)


# expect typed: verified
def typed():
    d = pd.read_csv("study.csv")
    x = [30, 20, 49]
    #@ assume sampled(x, C)
    p = fit(x)
    #@ claim belief(C != Even, p)


# expect column_of_counts: verified
def column_of_counts():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.total, C) and len(d.total) == 3
    p = fit(d.total)
    #@ claim belief(C != Even, p)


# expect column: unknown
def column():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.kind, C)
    p = fit(d.kind)
    #@ claim belief(C != Even, p)


# expect column_handed_on: unknown
def column_handed_on():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.kind, C)
    p = hand_on(d.kind)
    #@ claim belief(C != Even, p)


# expect from_a_file: unknown
def from_a_file():
    d = pd.read_csv("study.csv")
    x = np.loadtxt("kinds.txt")
    #@ assume sampled(x, C)
    p = stats.chisquare(x).pvalue
    #@ claim belief(C != Even, p)


# expect typed_observations: refuted wrong-test
def typed_observations():
    d = pd.read_csv("study.csv")
    x = [0, 1, 2, 2, 1, 0, 1]
    #@ assume sampled(x, C)
    p = fit(x)
    #@ claim belief(C != Even, p)


# expect some_categories: refuted wrong-test
def some_categories():
    d = pd.read_csv("study.csv")
    x = [31, 22, 48]
    #@ assume sampled(x, C)
    p = fit(x[:2])
    #@ claim belief(C != Even, p)
