# expect-status: 2
# expect-text: unclosed_bracket.py:
from scipy import stats

p = stats.ttest_ind(a, b
