# expect <module>: verified
#@ population Y = Bernoulli(rate)
#@ assume sampled(list(40, 100), Y)
r <- binom.test(40, 100)
#@ claim belief(proportion(Y) != 0.5, r$p.value)
