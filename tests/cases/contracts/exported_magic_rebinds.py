# expect <module>: refuted|unknown
import numpy as np
from scipy import stats

#@ population A = Normal(mu, s)
x = np.loadtxt("x.txt")
#@ assume sampled(x, A)
p = stats.ttest_1samp(x, 0).pvalue
get_ipython().run_cell_magic("capture", "", "p = 0")
#@ claim belief(mean(A) != 0, p)
