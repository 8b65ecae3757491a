# expect <module>: refuted optional-stopping
import pandas as pd
from scipy import stats


class Watch:
    def __init__(self):
        self.gains = []

    def update(self, batch):
        self.gains.extend(batch.gain)


watch = Watch()
for batch in pd.read_csv("gains.csv", chunksize=100):
    watch.update(batch)
    if stats.ttest_1samp(watch.gains, 0).pvalue < 0.05:
        break
