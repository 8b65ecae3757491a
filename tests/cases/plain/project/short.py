# expect <module>: clean
import long_helpers
from scipy import stats

print(stats.ttest_1samp(long_helpers.load(), 0))
