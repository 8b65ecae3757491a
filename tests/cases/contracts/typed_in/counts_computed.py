# expect <module>: unknown
from scipy.stats import binomtest

#@ population Y = Bernoulli(rate)
first, second = 15, 25
#@ assume sampled((40, 100), Y)
p = binomtest(first + second, 100, 0.9 if first < 20 else 0.1).pvalue
#@ claim familywise([p])
