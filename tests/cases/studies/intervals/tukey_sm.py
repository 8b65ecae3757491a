# expect <module>: verified
import pandas as pd
from scipy import stats
from statsmodels.stats.multicomp import pairwise_tukeyhsd
#@ population R[v] = Normal(mu[v], var)
df = pd.read_csv("t.csv")
#@ assume sampled(df.rev, R, by=df.v)
if stats.f_oneway(*[g.rev for _, g in df.groupby("v")]).pvalue < 0.05:
    res = pairwise_tukeyhsd(df.rev, df.v)
    #@ claim familywise(res.pvalues)
    print(res)
