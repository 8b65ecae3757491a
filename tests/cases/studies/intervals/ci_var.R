# expect f: verified
#@ population A = Normal(ma, va)
#@ population B = Normal(mb, vb)
#@ requires sampled(x, A) && sampled(y, B) && independent(x, y)
#@ ensures implies(result, belief(variance(A) > variance(B), 0.025))
f <- function(x, y) var.test(x, y)$conf.int[1] > 1
