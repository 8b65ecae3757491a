# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm
w = pd.read_csv("w.csv")
d = pd.melt(w, var_name="g", value_name="y")
fit = smf.ols("y ~ C(g)", d).fit()
#@ assume model(fit)
#@ claim belief(effect(fit, "C(g)") != 0, anova_lm(fit).loc["C(g)", "PR(>F)"])
