# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("trial.csv")
# each participant saw only one stimulus (between subjects)
print(stats.ttest_ind(df[df.stimulus == "happy"].rating, df[df.stimulus == "sad"].rating))
