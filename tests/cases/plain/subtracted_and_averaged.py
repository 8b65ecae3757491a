# expect *: flagged wrong-test
import pandas as pd
from scipy import stats

df = pd.read_csv("study.csv")
a = df[df.cond == "a"].groupby("subject").rt.mean()
b = df[df.cond == "b"].groupby("subject").rt.mean()
print(stats.ttest_ind(a, b), (a - b).mean())
