# expect <module>: verified
import pandas as pd
from statsmodels.stats.proportion import proportions_ztest
#@ population Buys[v] = Bernoulli(rate[v])
df = pd.read_csv("ab.csv")
#@ assume sampled(df.converted, Buys, by=df.variant)
wins = df.groupby("variant")["converted"].sum()
n = df.groupby("variant")["converted"].count()
z, p = proportions_ztest([wins["a"], wins["b"]], [n["a"], n["b"]])
#@ claim belief(proportion(Buys["a"]) != proportion(Buys["b"]), p)
