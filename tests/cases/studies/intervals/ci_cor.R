# expect f: verified
#@ population New = Normal(mu_new, var)
#@ population Old = Normal(mu_old, var)
#@ requires sampled(x, New) && sampled(y, Old) && paired(x, y)
#@ ensures implies(result, belief(correlation(New, Old) > 0.3, 0.025))
f <- function(x, y) cor.test(x, y)$conf.int[1] > 0.3
