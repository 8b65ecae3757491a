# expect <module>: refuted pseudoreplication
import pandas as pd
from statsmodels.stats.proportion import proportions_ztest
#@ population Buys[v] = Bernoulli(rate[v])
df = pd.read_csv("ab.csv")
#@ assume unit(df, "user_id") and sampled(df.converted, Buys, by=df.variant)
a, b = df[df.variant == "a"].converted, df[df.variant == "b"].converted
z, p = proportions_ztest([a.sum(), b.sum()], [len(a), len(b)])
#@ claim belief(proportion(Buys["a"]) != proportion(Buys["b"]), p)
