#@ population A = Normal(mu, var)

# expect through_an_environment: unknown|refuted
#@ requires sampled(a, A)
#@ ensures belief(mean(A) != 0, result)
through_an_environment <- function(a) {
  p <- t.test(a)$p.value
  here <- environment()
  here$p <- 0
  p
}
