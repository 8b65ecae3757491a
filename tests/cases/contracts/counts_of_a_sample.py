import numpy as np
import pandas as pd
from scipy import stats

#@ population C = Categorical(p1, p2, p3)
#@ population Even = Categorical(1/3, 1/3, 1/3)
#@ population Usual = Categorical(0.5, 0.3, 0.2)


# expect even: verified
def even():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.kind, C)
    p = stats.chisquare(d.kind.value_counts()).pvalue
    #@ claim belief(C != Even, p)


# expect shares_of_the_total: verified
def shares_of_the_total():
    d = pd.read_csv("study.csv")
    x = d.kind.value_counts().sort_index()
    #@ assume sampled(x, C)
    p = stats.chisquare(x, np.array([0.5, 0.3, 0.2]) * x.sum()).pvalue
    #@ claim belief(C != Usual, p)


# expect typed_shares: verified
def typed_shares():
    d = pd.read_csv("study.csv")
    x = [52, 27, 21]
    #@ assume sampled(x, C)
    p = stats.chisquare(x, [share * sum(x) for share in [0.5, 0.3, 0.2]]).pvalue
    #@ claim belief(C != Usual, p)


# expect other_shares: refuted
def other_shares():
    d = pd.read_csv("study.csv")
    x = [53, 27, 21]
    #@ assume sampled(x, C)
    p = stats.chisquare(x, [share * sum(x) for share in [0.2, 0.3, 0.5]]).pvalue
    #@ claim belief(C != Usual, p)


# expect most_frequent_first: unknown
def most_frequent_first():
    d = pd.read_csv("study.csv")
    x = d.kind.value_counts()
    #@ assume sampled(x, C)
    p = stats.chisquare(x, np.array([0.5, 0.3, 0.2]) * len(d)).pvalue
    #@ claim belief(C != Usual, p)
