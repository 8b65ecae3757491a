# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("titanic.csv")
tab = df.groupby(["Sex", "Survived"])["Age"].count().unstack()
print(stats.chi2_contingency(tab))
