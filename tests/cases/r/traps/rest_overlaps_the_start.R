# expect f: refuted|unknown
#@ population A = Normal(mu_a, v)
#@ requires sampled(x, A) && length(x) > 20
#@ ensures belief(mean(A) != mean(A), result)
f <- function(x) t.test(x[-(1:3)], x[1:4])$p.value
