# expect <module>: flagged observed-power
import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.stats.power import TTestIndPower
df = pd.read_csv("t.csv")
a, b = df[df.g == "a"].y, df[df.g == "b"].y
d = (a.mean() - b.mean()) / np.sqrt((a.var() + b.var()) / 2)
pw = TTestIndPower().solve_power(effect_size=d, nobs1=len(a), alpha=0.05)
print(pw, stats.ttest_ind(a, b).pvalue)
