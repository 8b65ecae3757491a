# expect <module>: unknown
#@ population Y = Bernoulli(rate)
#@ population Z = Bernoulli(other)
#@ assume sampled(list(40, 100), Y) && sampled(list(40, 100), Z)
#@ assume independent(list(40, 100), list(40, 100)) && large_sample(list(40, 100))
r <- prop.test(c(40, 40), c(100, 100))
#@ claim belief(proportion(Y) != proportion(Z), r$p.value)
