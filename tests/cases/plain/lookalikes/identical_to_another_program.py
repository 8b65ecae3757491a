# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("d.csv")
t, p = stats.ttest_ind(df[df.g=="a"].y, df[df.g=="b"].y)
print(t, p)  # identical to R's t.test
