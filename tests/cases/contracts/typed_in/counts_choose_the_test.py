# expect <module>: refuted
from scipy.stats import binomtest

#@ population Y = Bernoulli(rate)
#@ population Z = Bernoulli(other)
a, b = 40, 55
#@ assume sampled((a, 100), Y) and sampled((b, 100), Z)
p, q = binomtest(a, 100).pvalue, binomtest(b, 100).pvalue
#@ claim belief(proportion(Y) != 0.5 or proportion(Z) != 0.5, p if abs(a - 50) > abs(b - 50) else q)
