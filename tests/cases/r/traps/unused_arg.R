#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect unused_arg: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
unused_arg <- function(x, y) {
  p <- 0
  f <- function(a) 1
  f(p <- t.test(x, y, var.equal=TRUE)$p.value)
  p
}
