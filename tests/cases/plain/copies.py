import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE
from scipy import stats
from scipy.spatial.distance import pdist


# expect table_bound_to_itself: flagged pseudoreplication
def table_bound_to_itself():
    df = pd.read_csv("table_bound_to_itself.csv")
    big = pd.concat([df] * 5)
    print(stats.ttest_ind(big[big.g == 0].y, big[big.g == 1].y))


# expect two_tables_bound: clean
def two_tables_bound():
    both = pd.concat([pd.read_csv("a.csv"), pd.read_csv("b.csv")])
    print(stats.ttest_ind(both[both.g == 0].y, both[both.g == 1].y))


# expect oversampled_rows: flagged pseudoreplication
def oversampled_rows():
    df = pd.read_csv("oversampled_rows.csv")
    X, y = SMOTE().fit_resample(df.drop(columns="g"), df.g)
    print(stats.ttest_ind(X[y == 0].age, X[y == 1].age))


# expect correlated_distances: flagged pseudoreplication
def correlated_distances():
    df = pd.read_csv("correlated_distances.csv")
    print(stats.pearsonr(pdist(df[["a", "b"]]), pdist(df[["c", "e"]])))
