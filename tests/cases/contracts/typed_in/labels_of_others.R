# expect <module>: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], var)
y <- c(1.2, 3.4, 2.2, 5.1, 4.4, 6.1)
g <- rep(c("a", "b"), each = 3)
#@ assume sampled(y, Y, by = g)
h <- rep(c("a", "b"), 3)
r <- t.test(y ~ h)
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), r$p.value)
