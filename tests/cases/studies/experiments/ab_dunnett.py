# expect <module>: verified
import pandas as pd
from scipy import stats
#@ population R[v] = Normal(mu[v], var)
df = pd.read_csv("t.csv")
#@ assume sampled(df.rev, R, by=df.v)
res = stats.dunnett(*[g.rev for _, g in df[df.v != "c"].groupby("v")], control=df[df.v == "c"].rev)
#@ claim familywise(res.pvalue)
