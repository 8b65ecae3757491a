import numpy as np
import pandas as pd
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.metrics import roc_curve


# expect flag_of_the_tested_values: flagged wrong-test
def flag_of_the_tested_values():
    df = pd.read_csv("flag_of_the_tested_values.csv")
    df["hi"] = df.y > df.y.median()
    print(stats.ttest_ind(df[df.hi].y, df[~df.hi].y))


# expect flag_of_other_values: clean
def flag_of_other_values():
    df = pd.read_csv("flag_of_other_values.csv")
    df["old"] = df.age > df.age.median()
    print(stats.ttest_ind(df[df.old].y, df[~df.old].y))


# expect clusters_of_the_tested_values: flagged wrong-test
def clusters_of_the_tested_values():
    df = pd.read_csv("clusters_of_the_tested_values.csv")
    df["k"] = KMeans(2).fit_predict(df[["x", "y"]])
    print(stats.ttest_ind(df[df.k == 0].y, df[df.k == 1].y))


# expect clusters_of_other_values: clean
def clusters_of_other_values():
    df = pd.read_csv("clusters_of_other_values.csv")
    df["k"] = KMeans(2).fit_predict(df[["x", "z"]])
    print(stats.ttest_ind(df[df.k == 0].y, df[df.k == 1].y))


# expect first_of_sorted_correlations: flagged selection
def first_of_sorted_correlations():
    df = pd.read_csv("first_of_sorted_correlations.csv")
    top = df.corr()["y"].drop("y").abs().sort_values(ascending=False).index[0]
    print(stats.pearsonr(df[top], df.y))


# expect largest_groups: clean
def largest_groups():
    df = pd.read_csv("largest_groups.csv")
    sizes = df.g.value_counts().sort_values(ascending=False)
    print(stats.ttest_ind(df[df.g == sizes.index[0]].y, df[df.g == sizes.index[1]].y))


# expect best_cut_off: flagged selection
def best_cut_off():
    df = pd.read_csv("best_cut_off.csv")
    fpr, tpr, cut = roc_curve(df.dead, df.marker)
    hi = df.marker >= cut[np.argmax(tpr - fpr)]
    print(stats.chi2_contingency(pd.crosstab(hi, df.dead)))


# expect cut_off_from_other_cases: clean
def cut_off_from_other_cases():
    df = pd.read_csv("cut_off_from_other_cases.csv")
    new = pd.read_csv("new.csv")
    fpr, tpr, cut = roc_curve(df.dead, df.marker)
    print(stats.chi2_contingency(pd.crosstab(new.marker >= cut[np.argmax(tpr - fpr)], new.dead)))
