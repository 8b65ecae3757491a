# expect <module>: refuted missing-assumption
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
#@ population Expr[gene] = Normal(mu[gene], var)
df = pd.read_csv("expr.csv")
ps = []
for g in df.columns[1:]:
    #@ assume sampled(df[g], Expr[g], by=df.group)
    ps.append(stats.ttest_ind(df[df.group == "ko"][g], df[df.group == "wt"][g]).pvalue)
q = multipletests(ps, method="fdr_bh")[1]
#@ claim fdr(q)
