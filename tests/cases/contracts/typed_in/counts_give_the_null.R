# expect <module>: refuted|unknown
#@ population Y = Bernoulli(rate)
k <- 40
n <- 100
#@ assume sampled(list(k, n), Y)
r <- binom.test(k, n, p = k / n / 2)
#@ claim familywise(c(r$p.value))
