# expect <module>: refuted optional-stopping
import pandas as pd
from scipy import stats
#@ population Spend[v] = Normal(mu[v], var)
df = pd.read_csv("ab.csv")
#@ assume sampled(df.revenue, Spend, by=df.variant)
for day in range(1, 15):
    s = df[df.day <= day]
    p = stats.ttest_ind(s[s.variant == "a"].revenue, s[s.variant == "b"].revenue).pvalue
    if p < 0.05:
        #@ claim belief(mean(Spend["a"]) != mean(Spend["b"]), 0.05)
        break
