# expect f: refuted|unknown
#@ population A = Normal(mu_a, v)
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
f <- function(x) {
  d <- data.frame(id = 1:500)
  d$v <- x
  t.test(d$v)$p.value
}
