# expect *: clean
import pandas as pd
from scipy import stats

df = pd.read_csv("d.csv")
res = stats.ttest_ind(df[df.g=="a"].y, df[df.g=="b"].y, axis=0, equal_var=False, nan_policy="omit")
out = {"t": res.statistic, "p": res.pvalue, "significant": res.pvalue < 0.05}
print(out)
