# expect <module>: verified
import pandas as pd
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm
df = pd.read_csv("t.csv")
small = smf.ols("y ~ age", data=df).fit()
full = smf.ols("y ~ age + C(diet)", data=df).fit()
#@ assume model(full)
p = anova_lm(small, full)["Pr(>F)"][1]
#@ claim belief(effect(full, "C(diet)") != 0, p)
