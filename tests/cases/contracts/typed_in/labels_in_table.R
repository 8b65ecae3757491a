# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], var)
y <- c(1.2, 3.4, 2.2, 5.1, 4.4, 6.1)
g <- rep(c("a", "b"), each = 3)
d <- data.frame(y, g)
#@ assume sampled(d$y, Y, by = d$g)
r <- t.test(y ~ g, data = d)
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), r$p.value)
