# expect <module>: verified
import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.logit("bought ~ C(variant, Treatment('control')) + age", data=df).fit(disp=False)
#@ assume model(fit)
term = "C(variant, Treatment('control'))[T.b]"
print(np.exp(fit.params), np.exp(fit.conf_int()))
#@ claim belief(effect(fit, term) != 0, fit.pvalues[term])
