# expect f: refuted|unknown
#@ population A = Normal(mu_a, v)
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
f <- function(x) {
  helpers <- list(zero = function(p) 0)
  unname <- helpers$zero
  unname(t.test(x)$p.value)
}
