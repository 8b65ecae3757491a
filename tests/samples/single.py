import numpy as np
from scipy import stats

a, b = np.loadtxt("a.txt"), np.loadtxt("b.txt")
p = stats.ttest_ind(a, b, equal_var=False).pvalue
if p < 0.05:
    print("the groups differ")
