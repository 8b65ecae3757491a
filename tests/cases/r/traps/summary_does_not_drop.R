# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures familywise(result)
f <- function(d) {
  tested <- d %>% group_by(arm) %>% summarise(p = t.test(y)$p.value)
  tested$p * length(tested[, "p"])
}
