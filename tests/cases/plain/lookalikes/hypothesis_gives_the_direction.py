# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("d.csv")
# Since we want to test whether the mean of the new design is greater than the old one, we use a one-sided test.
print(stats.ttest_ind(df[df.g=="new"].y, df[df.g=="old"].y, alternative="greater"))
