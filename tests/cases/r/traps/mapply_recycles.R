# expect f: refuted|unknown
#@ population A = Normal(mu_a, v)
#@ population B = Normal(mu_b, v)
#@ requires sampled(x, A) && sampled(y, B) && sampled(z, B) && independent(x, y, z)
#@ ensures belief(mean(A) != mean(B), result)
f <- function(x, y, z) min(mapply(function(a, b) t.test(a, b)$p.value, list(x), list(y, z)))
