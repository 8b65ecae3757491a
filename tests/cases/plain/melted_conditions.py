# expect <module>: flagged wrong-test
import pandas as pd
import statsmodels.api as sm
from statsmodels.formula.api import ols

# One row for each participant.
long = pd.melt(pd.read_csv("wide.csv"), value_vars=["time_pen", "time_mouse"])
print(sm.stats.anova_lm(ols("value ~ C(variable)", data=long).fit()))
