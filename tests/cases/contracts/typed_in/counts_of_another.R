# expect <module>: refuted
#@ population Y = Bernoulli(rate)
#@ assume sampled(list(40, 100), Y)
first <- binom.test(40, 100)
r <- binom.test(40, 50)
#@ claim belief(proportion(Y) != 0.5, max(first$p.value, r$p.value))
