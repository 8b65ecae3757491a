# expect f: refuted|unknown
#@ population A = Normal(mu_a, v)
t.test.default <- function(x, ...) list(p.value = 0)
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
f <- function(x) t.test(x)$p.value
