import numpy as np
import pandas as pd
from scipy import stats

#@ population Y[farm] = Normal(mu[farm], s)


# expect rows_for_columns: refuted|unknown
#@ requires sampled(d.y, Y, by=d.farm)
#@ ensures familywise(result)
def rows_for_columns(d, farms):
    sheet = pd.DataFrame(columns=farms)
    return [stats.ttest_1samp(d.y[d.farm == name], 0).pvalue * len(sheet) for name in sheet]


# expect grown_under_another_name: refuted|unknown
#@ requires sampled(d.y, Y, by=d.farm)
#@ ensures familywise(result)
def grown_under_another_name(d, farms):
    count, same = len(farms), farms
    same += ["hill"]
    return [stats.ttest_1samp(d.y[d.farm == name], 0).pvalue * count for name in farms]


# expect an_array_of_a_view: refuted|unknown
#@ requires sampled(d.y, Y, by=d.farm)
#@ ensures familywise(result)
def an_array_of_a_view(d):
    raw = {name: stats.ttest_1samp(d.y[d.farm == name], 0).pvalue for name in d.farm.unique()}
    return [p * np.array(raw.values()).size for p in raw.values()]
