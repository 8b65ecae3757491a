# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("teachers.csv")  # one row per teacher
pay = df.groupby("subject").salary.mean()
print(stats.ttest_ind(df[df.gender == "F"].salary, df[df.gender == "M"].salary))
