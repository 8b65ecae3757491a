# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], var)
y <- c(1.2, 3.4, 2.2, 5.1, 4.4, 6.1)
g <- rep(c("a", "b", "c"), each = 2)
#@ assume sampled(y, Y, by = g)
r <- oneway.test(y ~ g)
#@ claim familywise(c(r$p.value))
