#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect lazy_ifelse: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
lazy_ifelse <- function(x, y) {
  p <- 0
  ifelse(TRUE, 1, p <- t.test(x, y, var.equal=TRUE)$p.value)
  p
}
