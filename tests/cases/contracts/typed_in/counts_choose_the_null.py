# expect <module>: refuted
from scipy.stats import binomtest

#@ population Y = Bernoulli(rate)
k = 4
#@ assume sampled((k, 10), Y)
p = binomtest(k, 10, 0.9 if k < 5 else 0.1).pvalue
#@ claim familywise([p])
