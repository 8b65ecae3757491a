# expect <module>: refuted|unknown
import pandas as pd
from scipy import stats

#@ population Y[arm] = Normal(mu[arm], s)
d = pd.read_csv("d.csv")
#@ assume sampled(d.y, Y, by=d.arm)
top = d.iloc[:20]
top.loc[top.y > 3.0, "y"] = 3.0
p = stats.ttest_ind(d.y[d.arm == "a"], d.y[d.arm == "b"]).pvalue
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
