#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect set_fn: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
set_fn <- function(x, y) {
  d <- data.table(v = x)
  set(d, j = "v", value = x + 1)
  t.test(d$v, y, var.equal=TRUE)$p.value
}
