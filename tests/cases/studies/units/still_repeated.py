import numpy as np
import pandas as pd
from scipy import stats

#@ population A = Normal(a, v)
#@ population B = Normal(b, w)


# expect sorted_columns: refuted pseudoreplication
def sorted_columns():
    leaves = pd.read_csv("leaves.csv")
    #@ assume unit(leaves, "plant")
    leaves = leaves.sort_values("plant")
    #@ assume sampled(leaves.wet, A) and sampled(leaves.dry, B) and paired(leaves.wet, leaves.dry)
    p = stats.ttest_rel(leaves.wet, leaves.dry).pvalue
    #@ claim belief(mean(A) != mean(B), p)


# expect first_three: refuted pseudoreplication
def first_three():
    leaves = pd.read_csv("leaves.csv")
    #@ assume unit(leaves, "plant")
    x = leaves.groupby("plant").head(3).growth
    #@ assume sampled(x, A)
    p = stats.ttest_1samp(x, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect first_alone: verified
def first_alone():
    leaves = pd.read_csv("leaves.csv")
    #@ assume unit(leaves, "plant")
    x = leaves.groupby("plant").head(1).growth
    #@ assume sampled(x, A)
    p = stats.ttest_1samp(x, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect mean_in_each_row: refuted pseudoreplication
def mean_in_each_row():
    leaves = pd.read_csv("leaves.csv")
    #@ assume unit(leaves, "plant")
    x = leaves.groupby("plant").growth.transform("mean")
    #@ assume sampled(x, A)
    p = stats.ttest_1samp(x, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect all_cells: refuted pseudoreplication
def all_cells():
    leaves = pd.read_csv("leaves.csv")
    #@ assume unit(leaves, "plant")
    x = leaves.pivot_table(index="plant", columns="week", values="growth").values.flatten()
    #@ assume sampled(x, A)
    p = stats.ttest_1samp(x, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect one_cell_each: verified
def one_cell_each():
    leaves = pd.read_csv("leaves.csv")
    #@ assume unit(leaves, "plant")
    x = leaves.pivot_table(index="plant", values="growth").values.flatten()
    #@ assume sampled(x, A)
    p = stats.ttest_1samp(x, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect two_weeks: refuted pseudoreplication
def two_weeks():
    leaves = pd.read_csv("leaves.csv")
    #@ assume unit(leaves, "plant")
    x = np.concatenate([leaves[leaves.week == 1].growth, leaves[leaves.week == 2].growth])
    #@ assume sampled(x, A)
    p = stats.ttest_1samp(x, 0).pvalue
    #@ claim belief(mean(A) != 0, p)


# expect smoothed: refuted pseudoreplication
def smoothed():
    leaves = pd.read_csv("leaves.csv")
    #@ assume unit(leaves, "plant")
    x = leaves.growth.rolling(5).mean().dropna()
    #@ assume sampled(x, A)
    p = stats.ttest_1samp(x, 0).pvalue
    #@ claim belief(mean(A) != 0, p)
