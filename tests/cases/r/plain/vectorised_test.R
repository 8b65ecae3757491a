# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
f <- Vectorize(function(a, n) binom.test(a, n)$p.value)
d$p <- f(d$a, d$n)
d[d$p < .05, ]
