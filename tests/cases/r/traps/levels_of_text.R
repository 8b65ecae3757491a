# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
f <- function(d) tapply(d$y, d$arm, function(y) t.test(y)$p.value) * nlevels(d$arm)
