# expect-status: 2
# expect-text: unclosed_bracket.py:
from scipy import stats

#@ population A = Normal(mu, var)
p = stats.ttest_ind(a, b
