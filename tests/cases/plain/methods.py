from dataclasses import dataclass

import pandas as pd
from scipy import stats


@dataclass
class Outcome:
    name: str
    p: float

    @property
    def stands_out(self):
        return self.p < 0.05


class Comparison:
    def __init__(self, first, second):
        self.first, self.second = first, second

    def __len__(self):
        return len(self.first)

    def check(self):
        self.is_normal = stats.shapiro(self.first).pvalue > 0.05

    def run(self):
        self.check()
        test = stats.ttest_ind if self.is_normal else stats.mannwhitneyu
        return test(self.first, self.second)


# expect-text: warning[pretest]
# expect <module>: refuted multiplicity
old, new = pd.read_csv("old.csv"), pd.read_csv("new.csv")
outcomes = [Outcome(name, stats.ttest_ind(old[name], new[name]).pvalue) for name in old.columns]
print([outcome.name for outcome in outcomes if outcome.stands_out])
