# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
f <- function(d) { ps <- c(); for (a in unique(d$arm)) { p <- t.test(d$y[d$arm == a])$p.value; if (p < 0.05) ps[a] <- p }; p.adjust(ps) }
