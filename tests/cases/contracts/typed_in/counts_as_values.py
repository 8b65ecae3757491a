# expect <module>: refuted|unknown
from scipy.stats import binomtest, ttest_1samp

#@ population Y = Bernoulli(rate)
#@ assume sampled((40, 100), Y) and large_sample((40, 100))
p = binomtest(40, 100).pvalue
q = ttest_1samp((40, 100), 0.5).pvalue
#@ claim belief(proportion(Y) != 0.5, max(p, q))
