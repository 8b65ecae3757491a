# expect f: verified
#@ population A = Normal(mu_a, v)
#@ population B = Normal(mu_b, v)
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures belief(mean(A) != mean(B), result)
f <- function(x, y) t.test(values ~ ind, data = stack(list(a = x, b = y)))$p.value
