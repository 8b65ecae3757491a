# expect <module>: verified
#@ population Y = Bernoulli(rate)
#@ population Z = Bernoulli(other)
#@ assume sampled(list(2, 100), Y) && sampled(list(50, 120), Z)
#@ assume independent(list(2, 100), list(50, 120)) && large_sample(list(2, 100), list(50, 120))
r <- prop.test(c(2, 50), c(100, 120))
#@ claim belief(proportion(Y) != proportion(Z), 2 * r$p.value)
