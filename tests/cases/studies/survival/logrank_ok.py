# expect <module>: verified
import pandas as pd
from lifelines.statistics import logrank_test
#@ population T[arm] = Unknown()
df = pd.read_csv("t.csv")
#@ assume sampled(df.time, T, by=df.arm)
a, b = df[df.arm == "a"], df[df.arm == "b"]
p = logrank_test(a.time, b.time, a.died, b.died).p_value
#@ claim belief(T["a"] != T["b"], p)
