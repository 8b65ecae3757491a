# expect <module>: refuted|unknown
#@ population Y = Bernoulli(rate)
#@ population Z = Bernoulli(other)
k <- c(4, 7)
#@ assume sampled(list(k[1], 10), Y) && sampled(list(k[2], 10), Z)
r <- binom.test(max(k), 10)
#@ claim familywise(c(r$p.value))
