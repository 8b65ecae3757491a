# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("d.csv")
def fmt(p):
    return "<0.01" if p < 0.01 else f"{p:.2f}"
rows = []
for c in ["a", "b", "c", "d", "e"]:
    r, p = stats.pearsonr(df[c], df.y)
    rows.append((c, r, p))
pd.DataFrame(rows).to_csv("descriptives.csv")
