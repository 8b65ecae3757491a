# expect <module>: refuted
import pandas as pd
from scipy import stats
#@ population R[v] = Unknown()
df = pd.read_csv("t.csv")
#@ assume sampled(df.rev, R, by=df.v) and large_sample(df.rev)
best = 1
for c, part in df.groupby("country"):
    best = min(best, stats.ttest_ind(part[part.v == "a"].rev, part[part.v == "b"].rev, equal_var=False).pvalue)
#@ claim belief(mean(R["a"]) != mean(R["b"]), best)
