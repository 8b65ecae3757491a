# expect *: clean
k <- 0:25
p <- sapply(k, function(x) binom.test(x, 25)$p.value)
cat("power:", sum(dbinom(k[p < 0.05], 25, 0.75)))
