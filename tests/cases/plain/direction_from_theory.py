# expect <module>: clean
from scipy import stats

# The protocol predicts higher yields, so we use a one-sided test.
print(stats.ttest_ind(a, b, alternative="greater"))
