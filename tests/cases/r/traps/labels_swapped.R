#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect labels_swapped: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) > mean(B), result)
labels_swapped <- function(x, y) {
  d <- data.frame(v = c(x, y), g = rep(c("b", "a"), c(length(x), length(y))))
  t.test(v ~ g, d, alternative = "greater", var.equal=TRUE)$p.value
}
