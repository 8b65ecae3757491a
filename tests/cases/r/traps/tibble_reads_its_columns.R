# expect f: refuted|unknown
#@ population A = Normal(mu_a, v)
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
f <- function(x) {
  p <- t.test(x)$p.value
  tibble(p = p / 2, q = p)$q
}
