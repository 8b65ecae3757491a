# expect <module>: clean
import pandas as pd
from limits import ALPHA, OUTCOMES
from scipy import stats

df = pd.read_csv("study.csv")
for name in OUTCOMES:
    print(name, stats.pearsonr(df[name], df.dose).pvalue < ALPHA)
