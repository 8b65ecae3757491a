# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("d.csv")
print(stats.pearsonr(df.height, df.weight))
# No outliers in the scatter plot. Now the planned analysis of adults only.
adults = df[df.age >= 18]
print(stats.pearsonr(adults.height, adults.weight))
