#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect wrong_lengths: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
wrong_lengths <- function(x, y) {
  d <- data.frame(v = c(x, y), g = rep(c("a", "b"), c(length(y), length(x))))
  t.test(v ~ g, d, var.equal=TRUE)$p.value
}
