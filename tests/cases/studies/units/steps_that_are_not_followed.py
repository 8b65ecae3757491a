import lab
import pandas as pd
from scipy import stats

#@ population A = Normal(mu, var)


#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def tested(x):
    return stats.ttest_1samp(x, 0).pvalue


# expect cleaned: unknown
def cleaned():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = lab.clean(d).y
    #@ assume sampled(v, A)
    p = stats.ttest_1samp(v, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect handed_on: unknown
def handed_on():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = d[["a", "b"]].mean(axis=1)
    #@ assume sampled(v, A)
    p = tested(v)
    #@ claim belief(mean(A) != 0, p)


# expect means_repeated: unknown
def means_repeated():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = d.groupby("mouse").y.mean().loc[d.mouse]
    #@ assume sampled(v, A)
    p = stats.ttest_1samp(v, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect quartiles: unknown
def quartiles():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = d.groupby("mouse").y.quantile([0.25, 0.75])
    #@ assume sampled(v, A)
    p = stats.ttest_1samp(v, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect medians: verified
def medians():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = d.groupby("mouse").y.quantile(0.5)
    #@ assume sampled(v, A)
    p = stats.ttest_1samp(v, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect listed_means: verified
def listed_means():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = [rows.y.mean() for _, rows in d.groupby("mouse")]
    #@ assume sampled(v, A)
    p = stats.ttest_1samp(v, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect stated_and_handed_on: verified
def stated_and_handed_on():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = lab.per_mouse(d)
    #@ assume one_per_unit(v)
    #@ assume sampled(v, A)
    p = tested(v)
    #@ claim belief(mean(A) != 0, p)


# expect lined_up_with_rows: unknown
def lined_up_with_rows():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = d.groupby("mouse").y.mean() - d.set_index("mouse").y
    #@ assume sampled(v, A)
    p = stats.ttest_1samp(v, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect flattened: unknown
def flattened():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = d.groupby("mouse").y.agg(["min", "max"]).values.flatten()
    #@ assume sampled(v, A)
    p = stats.ttest_1samp(v, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect named_summary: verified
def named_summary():
    d = pd.read_csv("cells.csv")
    #@ assume unit(d, "mouse")
    v = d.groupby("mouse").agg(area=("y", "mean")).area
    #@ assume sampled(v, A)
    p = stats.ttest_1samp(v, 0).pvalue
    #@ claim belief(mean(A) != 0, p)
