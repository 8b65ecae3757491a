#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect cbind_frame: refuted|unknown
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
cbind_frame <- function(x, y) {
  d <- cbind(x, y)
  t.test(d[,1], d[,2], var.equal=TRUE)$p.value
}
