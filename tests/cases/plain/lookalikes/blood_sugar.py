# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("sugar.csv")
bs_diff = df.bs_after - df.bs_before  # blood sugar
print(stats.ttest_1samp(bs_diff, 0))
