# expect <module>: verified|unknown
import pandas as pd
import statsmodels.formula.api as smf
df = pd.read_csv("t.csv")
fit = smf.logit("cured ~ arm", data=df).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "arm") != 0, fit.llr_pvalue)
