#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect set_helper: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
set_helper <- function(x, y) {
  d <- data.table(v = x)
  f <- function(e) e[, v := v + 1]
  f(d)
  t.test(d$v, y, var.equal=TRUE)$p.value
}
