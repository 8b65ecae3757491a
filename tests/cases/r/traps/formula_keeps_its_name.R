# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
f <- function(d) {
  name <- "other"
  model <- reformulate("arm", name)
  name <- "y"
  t.test(model, d)$p.value
}
