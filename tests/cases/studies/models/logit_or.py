# expect <module>: verified
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.logit("cured ~ arm + age", data=df).fit()
#@ assume model(fit)
low, high = np.exp(fit.conf_int().loc["arm"])
#@ claim implies(low > 1, belief(effect(fit, "arm") > 0, 0.025))
