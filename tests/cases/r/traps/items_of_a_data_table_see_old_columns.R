# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
f <- function(d) {
  tested <- as.data.table(d)[, .(p = t.test(y)$p.value), by = arm]
  tested[, .(p = p.adjust(p), q = p)]$q
}
