# expect <module>: clean
import pandas as pd
import statsmodels.api as sm
from statsmodels.formula.api import ols

long = pd.melt(pd.read_csv("wide.csv"), value_vars=["clay", "sand", "loam"])
print(sm.stats.anova_lm(ols("value ~ C(variable)", data=long).fit()))
