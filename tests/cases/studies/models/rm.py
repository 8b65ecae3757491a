# expect <module>: verified
import pandas as pd
from statsmodels.stats.anova import AnovaRM
df = pd.read_csv("t.csv")
#@ assume unit(df, "subject")
fit = AnovaRM(df, depvar="rt", subject="subject", within=["cond"]).fit()
#@ assume model(fit)
p = fit.anova_table["Pr > F"].iloc[0]
#@ claim belief(effect(fit, "cond") != 0, p)
