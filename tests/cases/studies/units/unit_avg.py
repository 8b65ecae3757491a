# expect <module>: verified
import pandas as pd
from scipy import stats
#@ population Size[diet] = Normal(mu[diet], var)
cells = pd.read_csv("cells.csv")
#@ assume unit(cells, "mouse")
mice = cells.groupby(["mouse", "diet"], as_index=False)["area"].mean()
#@ assume sampled(mice.area, Size, by=mice.diet)
p = stats.ttest_ind(mice[mice.diet == "fed"].area, mice[mice.diet == "fasted"].area).pvalue
#@ claim belief(mean(Size["fed"]) != mean(Size["fasted"]), p)
