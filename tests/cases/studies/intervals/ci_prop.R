# expect f: verified
#@ population PN = Bernoulli(p_new)
#@ population PO = Bernoulli(p_old)
#@ define coins(x, y) = sampled(x, PN) && sampled(y, PO) && independent(x, y) && large_sample(x, y)
#@ requires coins(x, y)
#@ ensures implies(result, belief(proportion(PN) - proportion(PO) > -0.1, 0.025))
f <- function(x, y) prop.test(c(sum(x), sum(y)), c(length(x), length(y)))$conf.int[1] > -0.1
