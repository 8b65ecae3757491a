# expect f: verified
#@ population A = Normal(mu_a, var_a)
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != a || mean(A) != b, result)
f <- function(x, a, b) 2 * min(sapply(c(a, b), function(m) t.test(x, mu = m)$p.value))
