# expect <module>: flagged observed-power
import pandas as pd
from scipy import stats
from statsmodels.stats.power import NormalIndPower
from statsmodels.stats.proportion import proportion_effectsize, proportions_ztest
df = pd.read_csv("t.csv")
a, b = df[df.g == "a"].y, df[df.g == "b"].y
z, p = proportions_ztest([a.sum(), b.sum()], [len(a), len(b)])
print(p, NormalIndPower().power(proportion_effectsize(a.mean(), b.mean()), len(a), 0.05))
