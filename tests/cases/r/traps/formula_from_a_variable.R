# expect f: verified
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
f <- function(d) {
  name <- "y"
  written <- paste(name, "~ arm")
  t.test(as.formula(written), d)$p.value
}
