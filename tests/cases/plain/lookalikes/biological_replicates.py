# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("growth.csv")  # three independent cultures per strain
wt_replicates = df[df.strain == "wt"].rate
ko_replicates = df[df.strain == "ko"].rate
print(stats.ttest_ind(wt_replicates, ko_replicates))
