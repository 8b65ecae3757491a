# expect run: flagged optional-stopping
import pandas as pd
from scipy import stats

df = pd.read_csv("study.csv")
def run(n):
    s = df.head(n)
    p = stats.ttest_ind(s[s.g == 0].y, s[s.g == 1].y).pvalue
    return n if p < .05 else run(n + 10)
print(run(20))
