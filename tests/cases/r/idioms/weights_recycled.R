# expect f: verified
#@ population A = Normal(mu_a, v)
#@ population B = Normal(mu_b, v)
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures familywise(c(mean(A) != 0, mean(A) != 1, mean(B) != 0, mean(B) != 1), result)
f <- function(x, y) c(t.test(x)$p.value, t.test(x, mu = 1)$p.value, t.test(y)$p.value, t.test(y, mu = 1)$p.value) / c(0.4, 0.1)
