import pandas as pd
from scipy import stats

df = pd.read_csv("assay.csv")
treated, control = df[df.arm == "treated"], df[df.arm == "control"]
for gene in df.columns[1:]:
    if stats.mannwhitneyu(treated[gene], control[gene]).pvalue < 0.05:
        print(gene, "responds")
