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
