# expect f: verified
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
f <- function(d) 2 * min(t.test(y ~ arm, d[1:(nrow(d) / 2), ])$p.value, t.test(y ~ arm, d)$p.value)
