# expect f: refuted|unknown
#@ population A = Normal(mu_a, v)
#@ population B = Normal(mu_b, v)
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures familywise(result)
f <- function(x, y) {
  r <- tibble(p = c(t.test(x)$p.value, t.test(y)$p.value))
  r$p * length(r[, "p"])
}
