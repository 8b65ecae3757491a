# expect <module>: verified
import pandas as pd
from scipy import stats

#@ population Y[arm] = Normal(mu[arm], s)
d = pd.read_csv("d.csv")
#@ assume sampled(d.y, Y, by=d.arm)
shown = pd.DataFrame(d.copy())
shown.loc[shown.y > 3.0, "y"] = 3.0
p = stats.ttest_ind(d.y[d.arm == "a"], d.y[d.arm == "b"]).pvalue
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
