# expect <module>: verified
from scipy.stats import binomtest

#@ population Y = Bernoulli(rate)
k, n = 0, 12
#@ assume sampled((k, n), Y)
p = binomtest(k, n).pvalue
#@ claim belief(proportion(Y) != 0.5, p)
