# expect <module>: unknown unsupported
import pandas as pd
import statsmodels.formula.api as smf

trial = pd.read_csv("trial.csv")
#@ assume len(trial) == 128 and len(trial[trial.arm == "new"]) == 10
fit = smf.ols("pain ~ arm", trial).fit()
#@ assume model(fit)
#@ claim power(0.5, 64, 0.05) >= 0.8
#@ claim belief(effect(fit, "arm[T.old]") != 0, fit.pvalues["arm[T.old]"])
