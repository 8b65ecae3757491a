import numpy as np
import pandas as pd
from scipy import stats

#@ population A = Normal(a, v)
#@ population B = Normal(b, w)


# expect empty: verified
def empty():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.a, A) and sampled(d.b, B)
    p, q = stats.ttest_1samp(d.a, 0).pvalue, stats.ttest_1samp(d.b, 0).pvalue
    rows = pd.DataFrame({"y": [p, q], "x": [p, p]})
    out = pd.concat([pd.DataFrame(), rows], ignore_index=True).iloc[1, 0]
    #@ claim belief(mean(B) != 0, out)


# expect labelled_row: unknown
def labelled_row():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.a, A) and sampled(d.b, B)
    p, q = stats.ttest_1samp(d.a, 0).pvalue, stats.ttest_1samp(d.b, 0).pvalue
    rows = pd.DataFrame({"y": [p, q], "x": [p, p]})
    out = pd.concat([pd.DataFrame(index=["x"]), rows], ignore_index=True).iloc[1, 0]
    #@ claim belief(mean(B) != 0, out)


# expect bare_row: unknown
def bare_row():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.a, A) and sampled(d.b, B)
    p, q = stats.ttest_1samp(d.a, 0).pvalue, stats.ttest_1samp(d.b, 0).pvalue
    rows = pd.DataFrame({"y": [p, q], "x": [p, p]})
    out = pd.concat([pd.DataFrame({"y": [p]}).drop(columns="y"), rows], ignore_index=True).iloc[1, 0]
    #@ claim belief(mean(B) != 0, out)


# expect columns_sorted: unknown
def columns_sorted():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.a, A) and sampled(d.b, B)
    p, q = stats.ttest_1samp(d.a, 0).pvalue, stats.ttest_1samp(d.b, 0).pvalue
    rows = pd.DataFrame({"y": [p, q], "x": [p, p]})
    out = pd.concat([pd.DataFrame(), rows], ignore_index=True, sort=True).iloc[1, 0]
    #@ claim belief(mean(B) != 0, out)


# expect one_cell_array: unknown
def one_cell_array():
    d = pd.read_csv("trial.csv")
    #@ assume sampled(d.a, A) and sampled(d.b, B)
    p, q = stats.ttest_1samp(d.a, 0).pvalue, stats.ttest_1samp(d.b, 0).pvalue
    out = np.array(q)
    same = out
    same /= 9
    #@ claim belief(mean(B) != 0, out)
