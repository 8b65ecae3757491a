# expect <module>: flagged wrong-test
import pandas as pd
from scipy import stats

control, variant = pd.read_csv("control.csv"), pd.read_csv("variant.csv")
print(stats.ttest_rel(control.basket, variant.basket))
