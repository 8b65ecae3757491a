# expect f: verified
#@ population A = Normal(mu_a, v)
#@ requires sampled(x, A) && length(x) > 10
#@ ensures belief(mean(A) != 0, result)
f <- function(x) t.test(x[-(1:3)])$p.value
