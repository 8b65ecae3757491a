# expect *: clean
import pandas as pd
from scipy import stats
import polars as pl

df = pd.read_csv("study.csv")
res = pl.DataFrame([dict(g=g, p=stats.ttest_ind(df[df.arm=="a"][g], df[df.arm=="b"][g]).pvalue) for g in df.columns[2:]])
res = res.with_columns((pl.col("p") * pl.len()).clip(upper_bound=1))
print(res.filter(pl.col("p") < .05))
