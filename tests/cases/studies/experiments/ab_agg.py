# expect <module>: verified
import pandas as pd
from statsmodels.stats.proportion import proportions_ztest
#@ population Buys[v] = Bernoulli(rate[v])
df = pd.read_csv("ab.csv")
#@ assume sampled(df.converted, Buys, by=df.variant)
s = df.groupby("variant")["converted"].agg(["sum", "count"])
z, p = proportions_ztest([s.loc["a", "sum"], s.loc["b", "sum"]], [s.loc["a", "count"], s.loc["b", "count"]])
#@ claim belief(proportion(Buys["a"]) != proportion(Buys["b"]), p)
