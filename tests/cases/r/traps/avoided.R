#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)

# expect paired_columns: verified
#@ requires sampled(x, A) && sampled(y, B) && paired(x, y)
#@ ensures belief(mean(A) != mean(B), result)
paired_columns <- function(x, y) {
  d <- data.frame(before = x, after = y)
  t.test(d$before, d$after, paired = TRUE)$p.value
}

against <- function(m) {
  force(m)
  function(x) t.test(x, mu = m)$p.value
}

# expect forced: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
forced <- function(x) against(0)(x)
