# expect *: clean
import pandas as pd
from scipy import stats
from statsmodels.formula.api import ols

df = pd.read_csv("d.csv")
for c in ["a", "b", "c", "d", "e"]:
    r, _ = stats.pearsonr(df[c], df.y)
    print(c, round(r, 2))
from statsmodels.stats.diagnostic import het_breuschpagan
m = ols("y ~ a + b", df).fit()
lm, p_value, f, fp = het_breuschpagan(m.resid, m.model.exog)
if p_value < 0.05:
    print("heteroscedastic: use robust errors")
