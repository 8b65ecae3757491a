# expect <module>: verified
import pandas as pd
from scipy import stats
#@ population Spend[v] = Unknown()
df = pd.read_csv("ab.csv")
#@ assume unit(df, "user_id")
u = df.groupby(["user_id", "variant"]).revenue.sum().reset_index()
#@ assume sampled(u.revenue, Spend, by=u.variant) and large_sample(u.revenue)
p = stats.ttest_ind(u[u.variant == "a"].revenue, u[u.variant == "b"].revenue, equal_var=False).pvalue
#@ claim belief(mean(Spend["a"]) != mean(Spend["b"]), p)
