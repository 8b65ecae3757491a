# expect <module>: verified
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests
#@ population Expr[gene] = Normal(mu[gene], var)
df = pd.read_csv("expr.csv")
ko, wt = df[df.group == "ko"], df[df.group == "wt"]
genes = df.columns.drop("group")
#@ assume all(sampled(df[g], Expr[g], by=df.group) for g in genes)
res = pd.DataFrame({"gene": genes, "p": [stats.ttest_ind(ko[g], wt[g]).pvalue for g in genes]})
res["q"] = multipletests(res["p"], method="fdr_by")[1]
#@ claim fdr(res["q"])
print(res[res.q < 0.05].sort_values("q"))
