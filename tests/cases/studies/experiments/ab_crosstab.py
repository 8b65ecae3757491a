# expect <module>: verified
import pandas as pd
from scipy import stats
#@ population Buys[v] = Bernoulli(rate[v])
df = pd.read_csv("t.csv")
#@ assume sampled(df.bought, Buys, by=df.v) and large_sample(df.bought)
s = df.groupby("v").bought.agg(["sum", "count"])
from statsmodels.stats.proportion import proportions_ztest
p = proportions_ztest([s.loc["a", "sum"], s.loc["b", "sum"]], [s.loc["a", "count"], s.loc["b", "count"]])[1]
#@ claim belief(proportion(Buys["a"]) != proportion(Buys["b"]), p)
