# expect <module>: verified
import pandas as pd
from scipy import stats
#@ population Y[site] = Normal(mu, var[site])
df = pd.read_csv("t.csv")
#@ assume sampled(df.gain, Y, by=df.site)
ps = [stats.ttest_1samp(g.gain, 0).pvalue for _, g in df.groupby("site")]
p = stats.combine_pvalues(ps).pvalue
#@ claim belief(mean(Y["north"]) != 0, p)
