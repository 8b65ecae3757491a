# expect f: refuted|unknown
#@ population A = Normal(mu_a, v)
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
f <- function(x) mine::t.test(x)$p.value
