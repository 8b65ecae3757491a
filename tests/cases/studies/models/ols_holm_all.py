# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
from statsmodels.stats.multitest import multipletests
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ arm + baseline + age", data=df).fit()
#@ assume model(fit)
adj = multipletests(fit.pvalues, method="holm")[1]
#@ claim familywise(adj)
