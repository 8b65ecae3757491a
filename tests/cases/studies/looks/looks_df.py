# expect <module>: verified
import pandas as pd
from scipy import stats
#@ population Y[arm] = Normal(mu[arm], var)
df = pd.read_csv("t.csv")
#@ assume sampled(df.y, Y, by=df.arm) and looks(df, [0.5, 1])
half = df.head(len(df) // 2)
p1 = stats.ttest_ind(half[half.arm == "a"].y, half[half.arm == "b"].y).pvalue
p2 = stats.ttest_ind(df[df.arm == "a"].y, df[df.arm == "b"].y).pvalue
win = p1 < 0.005 or p2 < 0.048
#@ claim implies(win, belief(mean(Y["a"]) != mean(Y["b"]), 0.05))
