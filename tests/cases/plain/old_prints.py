# expect <module>: flagged accepts-null
from scipy import stats

t, p = stats.ttest_ind(first, second)
print "p =", p
if p > 0.05:
    print "no difference, at p = %.2f" % p
