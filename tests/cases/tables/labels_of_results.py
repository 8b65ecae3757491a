import numpy as np
import pandas as pd
from scipy import stats

#@ population A = Normal(mu, v)


# expect same_labels: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def same_labels(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return (pd.Series([p], index=["a"]) * pd.Series([2], index=["a"])).sum()


# expect other_labels: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def other_labels(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return (pd.Series([p * 3], index=["a"]) * pd.Series([4], index=["b"])).sum()


# expect stored_in_numbered_rows: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def stored_in_numbered_rows(x):
    p = stats.ttest_1samp(x, 0).pvalue
    table = pd.DataFrame({"n": [5]})
    table["p"] = pd.Series([p * 5], index=["a"])
    return table.p.sum()


# expect array_stored_in_labelled_rows: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def array_stored_in_labelled_rows(x):
    p = stats.ttest_1samp(x, 0).pvalue
    table = pd.DataFrame({"n": [6]}, index=["a"])
    table["p"] = np.array([p * 6])
    return table.p.sum()


# expect labelled_anew: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def labelled_anew(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return pd.Series(pd.Series([p * 7], index=["a"]), index=["b"]).sum()


# expect two_columns_of_one_name: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def two_columns_of_one_name(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return np.min(pd.DataFrame([[p, p / 2]], columns=["p", "p"])["p"])


# expect label_of_a_row: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def label_of_a_row(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return [row.name for _, row in pd.DataFrame({"name": [p]}).iterrows()][0]


# expect cell_of_a_row: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def cell_of_a_row(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return [row["name"] for _, row in pd.DataFrame({"name": [p]}).iterrows()][0]


# expect field_of_a_tuple: verified
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def field_of_a_tuple(x):
    p = stats.ttest_1samp(x, 0).pvalue
    return [row.name for row in pd.DataFrame({"name": [p]}).itertuples()][0]


# expect labels_outlast_arithmetic: unknown|refuted
#@ requires sampled(x, A)
#@ ensures belief(mu != 0, result)
def labels_outlast_arithmetic(x):
    doubled = pd.Series([8 * stats.ttest_1samp(x, 0).pvalue], index=["a"]) * 2
    return (doubled.clip(upper=1) * pd.Series([9], index=["b"])).sum()
