# expect <module>: refuted multiplicity
import pandas as pd
import widgets
from scipy import stats

plots = pd.read_csv("plots.csv")
widgets.on_change(lambda *, column: stats.shapiro(plots[column]))
print([name for name in plots.columns if stats.ttest_1samp(plots[name], 0).pvalue < 0.05])
