# expect <module>: verified
import pandas as pd
from scipy import stats
#@ population Expr[gene] = Normal(mu[gene], var[gene])
df = pd.read_csv("expr.csv")
#@ assume sampled(df.value, Expr, by=[df.gene, df.group])
ps = []
for gene, part in df.groupby("gene"):
    ps.append(stats.ttest_ind(part[part.group == "ko"].value, part[part.group == "wt"].value, equal_var=False).pvalue)
q = stats.false_discovery_control(ps, method="by")
#@ claim fdr(q)
