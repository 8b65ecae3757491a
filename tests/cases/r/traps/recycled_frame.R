#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect recycled_frame: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
recycled_frame <- function(x, y) {
  d <- data.frame(x = x, y = y)
  t.test(d$x, d$y, var.equal=TRUE)$p.value
}
