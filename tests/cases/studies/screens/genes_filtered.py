# expect <module>: refuted
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
#@ population Expr[gene] = Normal(mu[gene], var)
df = pd.read_csv("expr.csv")
ps = []
for g in df.columns[1:]:
    #@ assume sampled(df[g], Expr[g], by=df.group)
    a, b = df[df.group == "ko"][g], df[df.group == "wt"][g]
    if abs(a.mean() - b.mean()) > 1:
        ps.append(stats.ttest_ind(a, b).pvalue)
q = multipletests(ps, method="fdr_by")[1]
#@ claim fdr(q)
