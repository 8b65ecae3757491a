# expect <module>: refuted multiplicity
import pandas as pd
from comparisons import Comparison

df = pd.read_csv("study.csv")
for result in [Comparison.of(df, name) for name in df.columns[1:]]:
    if result.p < 0.05:
        print(result.name, "differs")
