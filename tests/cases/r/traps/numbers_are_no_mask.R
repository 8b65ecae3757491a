# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != 0, result)
f <- function(d) t.test(d$y[as.numeric(d$arm == "a")])$p.value
