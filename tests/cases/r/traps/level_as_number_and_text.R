# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y[1]) != mean(Y["1"]), result)
f <- function(d) t.test(d$y[d$arm == 1], d$y[d$arm == "1"])$p.value
