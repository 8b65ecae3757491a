# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
f <- function(d) { ps <- c(); for (a in unique(d$arm)) { ps <- c(); ps[a] <- t.test(d$y[d$arm == a])$p.value }; p.adjust(ps) }
