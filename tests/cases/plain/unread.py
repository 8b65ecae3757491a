# expect <module>: unknown unsupported
# expect screen: refuted multiplicity
from scipy.stats import ttest_ind as compare

print "first look", compare(first, second)


def screen(a, b):
    for name in a.columns:
        p = compare(a[name], b[name])[1]
        print name, p
        if p < 0.05:
            print "found"
