# expect <module>: refuted|unknown
from scipy.stats import binomtest

#@ population Y = Bernoulli(rate)


#@ requires sampled((k, n), Y)
#@ ensures belief(proportion(Y) != null, result)
def run(k, n, null: float):
    return binomtest(k, n, null).pvalue


first, second = 15, 25
#@ assume sampled((40, 100), Y)
#@ role exploratory
direct = binomtest(40, 100).pvalue
null = 0.9 if first < 20 else 0.1
p = run(first + second, 100, null)
#@ claim belief(proportion(Y) != null, p)
