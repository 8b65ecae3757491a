# expect <module>: refuted multiplicity
import pandas as pd
from lab import trend

df = pd.read_csv("study.csv")
print([name for name in df.columns if trend(df, name) < 0.05])
