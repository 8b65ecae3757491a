# expect <module>: verified|unknown
import numpy as np
import pandas as pd
from scipy import stats
#@ population R[v] = Unknown()
df = pd.read_csv("t.csv")
df["lr"] = np.log1p(df.revenue)
#@ assume sampled(df.lr, R, by=df.v) and large_sample(df.lr)
p = stats.ttest_ind(df[df.v == "a"].lr, df[df.v == "b"].lr, equal_var=False).pvalue
#@ claim belief(mean(R["a"]) != mean(R["b"]), p)
