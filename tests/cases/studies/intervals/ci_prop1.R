# expect f: verified
#@ population PN = Bernoulli(p_new)
#@ requires sampled(x, PN) && large_sample(x)
#@ ensures implies(result, belief(proportion(PN) > 0.3, 0.025))
f <- function(x) prop.test(sum(x), length(x))$conf.int[1] > 0.3
