# expect *: clean
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from statsmodels.formula.api import ols

df = pd.read_csv("fertilizer.csv")  # 5 separate plots per fertilizer
long = pd.melt(df, value_vars=["low_dose", "medium_dose", "high_dose"], var_name="dose", value_name="growth")
print(sm.stats.anova_lm(ols("growth ~ C(dose)", data=long).fit(), typ=2))
