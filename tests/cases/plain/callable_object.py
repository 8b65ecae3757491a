# expect <module>: refuted multiplicity
import pandas as pd
from scipy import stats


class Tester:
    def __call__(self, values):
        return stats.ttest_1samp(values, 0).pvalue


soil, tester = pd.read_csv("soil.csv"), Tester()
print([metal for metal in soil.columns if tester(soil[metal]) < 0.05])
