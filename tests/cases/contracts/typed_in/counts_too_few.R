# expect <module>: refuted
#@ population Y = Bernoulli(rate)
#@ assume sampled(list(4, 10), Y) && large_sample(list(4, 10))
r <- prop.test(4, 10)
#@ claim belief(proportion(Y) != 0.5, r$p.value)
