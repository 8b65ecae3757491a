# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ C(diet)", data=df).fit()
#@ assume model(fit)
p = anova_lm(fit)["PR(>F)"].iloc[0]
#@ claim belief(effect(fit, "C(diet)") != 0, p)
