# expect <module>: flagged pseudoreplication
import pandas as pd
import statsmodels.api as sm
from statsmodels.formula.api import ols

rated = pd.read_csv("rated.csv")
rated = rated[rated.groupby("participant").liking.transform("std") > 0]
print(sm.stats.anova_lm(ols("liking ~ C(flavour) + C(colour)", data=rated).fit()))
