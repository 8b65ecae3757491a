# expect <module>: verified
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.anova import anova_lm
df = pd.read_csv("t.csv")
fit = smf.ols("y ~ C(diet) * C(sex)", data=df).fit()
#@ assume model(fit)
table = sm.stats.anova_lm(fit, typ=2)
p = table.loc["C(diet):C(sex)", "PR(>F)"]
#@ claim belief(effect(fit, "C(diet):C(sex)") != 0, p)
