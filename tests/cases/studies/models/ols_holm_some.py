# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
from statsmodels.stats.multitest import multipletests
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ a + b + age", data=df).fit()
#@ assume model(fit)
adj = multipletests(fit.pvalues[["a", "b"]], method="holm")[1]
#@ claim familywise([effect(fit, "a") != 0, effect(fit, "b") != 0], adj)
