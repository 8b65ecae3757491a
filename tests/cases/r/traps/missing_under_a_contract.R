# expect test: refuted|unknown
#@ population A = Normal(mu, s)

#@ requires sampled(v, A)
#@ ensures belief(mean(A) != 0, result)
test <- function(v, exact) if (missing(exact)) 0 else t.test(v)$p.value
