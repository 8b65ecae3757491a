# expect <module>: verified
import pandas as pd
from statsmodels.stats.anova import AnovaRM
w = pd.read_csv("w.csv")
d = w.melt(id_vars=["id"], value_vars=["t1", "t2", "t3"], var_name="time", value_name="y")
fit = AnovaRM(d, "y", "id", within=["time"]).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "time") != 0, fit.anova_table["Pr > F"]["time"])
