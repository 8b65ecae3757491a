# expect <module>: refuted multiplicity
import pandas as pd
import statsmodels.api as sm
from statsmodels.formula.api import ols

plots = pd.read_csv("plots.csv")
for trait in plots.columns[1:]:
    table = sm.stats.anova_lm(ols(f"{trait} ~ C(feed)", data=plots).fit(), typ=2)
    if table.iloc[0, 3] < 0.05:
        print(trait)
