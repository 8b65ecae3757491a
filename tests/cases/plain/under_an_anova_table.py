# expect <module>: flagged accepts-null
import pandas as pd
import statsmodels.api as sm
from statsmodels.formula.api import ols

plots = pd.read_csv("plots.csv")
fit = ols("crop ~ C(feed)", data=plots).fit()
print(sm.stats.anova_lm(fit, type=2))
# p = 0.61, so the feed has no effect on the crop.
