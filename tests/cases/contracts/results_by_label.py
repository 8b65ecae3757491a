# pandas matches a Series to a table by the labels of their rows.
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population A = Normal(a, v)
#@ population B = Normal(b, v)
#@ population C = Normal(k, v)


# expect in_order: verified
def in_order():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.x, A) and sampled(d.y, B) and sampled(d.z, C)
    p = [stats.ttest_1samp(d[name], 0).pvalue for name in ["x", "y", "z"]]
    r = pd.DataFrame({"raw": p})
    r["q"] = r.raw * 3
    adjusted = r.q
    #@ claim familywise([a != 0, b != 0, k != 0], adjusted)


# expect sorted_in_between: unknown
def sorted_in_between():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.x, A) and sampled(d.y, B) and sampled(d.z, C)
    p = [stats.ttest_1samp(d[name], 0).pvalue for name in ["x", "y", "z"]]
    r = pd.DataFrame({"raw": p})
    tripled = r.raw * 3
    r = r.sort_values("raw")
    r["q"] = tripled
    adjusted = r.q
    #@ claim familywise([a != 0, b != 0, k != 0], adjusted)


# expect reversed_in_between: unknown
def reversed_in_between():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.x, A) and sampled(d.y, B) and sampled(d.z, C)
    p = [stats.ttest_1samp(d[name], 0).pvalue for name in ["x", "y", "z"]]
    r = pd.DataFrame({"raw": p})
    r = r.iloc[::-1]
    r["q"] = pd.Series([3 * it for it in p])
    adjusted = r.q
    #@ claim familywise([a != 0, b != 0, k != 0], adjusted)


# expect label_after_a_slice: unknown
def label_after_a_slice():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.x, A) and sampled(d.y, B) and sampled(d.z, C)
    p = [stats.ttest_1samp(d[name], 0).pvalue for name in ["x", "y", "z"]]
    r = pd.DataFrame({"raw": p})
    s = pd.Series(p)[::-1]
    adjusted = [3 * s[2], 3 * s[1], 3 * s[0]]
    #@ claim familywise([a != 0, b != 0, k != 0], adjusted)


# expect after_the_old_labels: refuted
def after_the_old_labels():
    d = pd.read_csv("study.csv")
    #@ assume sampled(d.x, A) and sampled(d.y, B) and sampled(d.z, C)
    p = [stats.ttest_1samp(d[name], 0).pvalue for name in ["x", "y", "z"]]
    r = pd.DataFrame({"raw": p})
    r["q"] = r.raw * 3
    adjusted = r.reset_index().iloc[:, 1]
    #@ claim familywise([a != 0, b != 0, k != 0], adjusted)
