import numpy as np
import pandas as pd
from scipy import stats


# expect columns_spread_out: flagged wrong-test
def columns_spread_out():
    df = pd.read_csv("columns_spread_out.csv")
    if stats.ttest_ind(*df[["score_pre", "score_post"]].to_numpy().T).pvalue < 0.05:
        print("students improved")


# expect table_appended_to_itself: flagged pseudoreplication
def table_appended_to_itself():
    df = pd.read_csv("table_appended_to_itself.csv")
    twice = df.append(df)
    print(stats.ttest_1samp(twice.y, 0))
