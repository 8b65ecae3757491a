# expect <module>: refuted
#@ population Y[arm] = Normal(mu[arm], var)
y <- c(1.2, 3.4, 2.2, 5.1, 4.4, 6.1)
g <- rep(c("a", "b"), each = 3)
#@ assume sampled(y, Y, by = g)
r <- t.test(y[g == "a"], y[g == "a"])
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), r$p.value)
