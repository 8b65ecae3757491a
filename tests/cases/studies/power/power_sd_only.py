# expect <module>: clean
import pandas as pd
from scipy import stats
from statsmodels.stats.power import TTestIndPower
df = pd.read_csv("t.csv")
a, b = df[df.g == "a"].y, df[df.g == "b"].y
print(stats.ttest_ind(a, b).pvalue)
print(TTestIndPower().power(effect_size=0.5, nobs1=len(a), alpha=0.05))
