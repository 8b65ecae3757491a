# expect <module>: verified
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
#@ population Expr[gene] = Normal(mu[gene], var)
df = pd.read_csv("expr.csv")
genes = [c for c in df.columns if c != "group"]
ps = []
for g in genes:
    #@ assume sampled(df[g], Expr[g], by=df.group)
    ps.append(stats.ttest_ind(df[df.group == "ko"][g], df[df.group == "wt"][g]).pvalue)
#@ assume positive_dependence(ps)
q = multipletests(ps, method="fdr_bh")[1]
#@ claim fdr(q)
