# expect *: flagged accepts-null
import pandas as pd
from scipy import stats
from enum import Enum

df = pd.read_csv("study.csv")
class Verdict(Enum):
    DIFFERENT = "the means differ"
    SAME = "the means are equal"
p = stats.ttest_ind(df[df.m == 1].w, df[df.m == 2].w, equal_var=False).pvalue
print((Verdict.DIFFERENT if p < 0.05 else Verdict.SAME).value)
