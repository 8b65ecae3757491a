# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("orders.csv")
# orders per customer
a = df[df.variant == "A"]["customer"].value_counts()
b = df[df.variant == "B"]["customer"].value_counts()
print(stats.mannwhitneyu(a, b))
