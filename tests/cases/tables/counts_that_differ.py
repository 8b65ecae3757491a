import pandas as pd
from scipy import stats

#@ population A = Normal(mu, v)


# expect flags_of_a_parameter: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def flags_of_a_parameter(x, depth):
    return stats.ttest_1samp(x, 0).pvalue / max(1, ((depth > 5) + 0).sum())


# expect two_divisors: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def two_divisors(d: pd.DataFrame):
    return stats.ttest_1samp(d.y, 0).pvalue if d.y.values.var() == d.y.var() else 0


# expect labels_become_a_column: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def labels_become_a_column(d: pd.DataFrame):
    return stats.ttest_1samp(d.y, 0).pvalue if len(d.reset_index().columns) == len(d.columns) else 0


# expect still_a_sample: verified
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def still_a_sample(d: pd.DataFrame):
    return stats.ttest_1samp(d.reset_index().y, 0).pvalue


# expect missing_label_is_listed: refuted|unknown
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def missing_label_is_listed(d: pd.DataFrame):
    return stats.ttest_1samp(d.y, 0).pvalue if d.x.nunique() == len(d.x.unique()) else 0


# expect other_labels_are_described: verified
#@ requires sampled(d.y, A)
#@ ensures belief(mean(A) != 0, result)
def other_labels_are_described(d: pd.DataFrame):
    print(d.x.nunique(), d.x.unique())
    return stats.ttest_1samp(d.y, 0).pvalue
