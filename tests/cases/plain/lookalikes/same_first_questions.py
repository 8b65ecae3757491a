# expect *: clean
import pandas as pd
from scipy import stats

bert = pd.read_csv("bert.csv"); gpt = pd.read_csv("gpt.csv")
# same first 500 test questions
print(stats.wilcoxon(bert.f1[:500], gpt.f1[:500]))
