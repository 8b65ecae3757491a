# expect f: verified
#@ population A = Normal(mu_a, var_a)
#@ population B = Normal(mu_b, var_b)
#@ requires pvalue(p, mean(A) != 0) && pvalue(q, mean(B) != 0)
#@ ensures familywise(c(mean(A) != 0, mean(B) != 0), result)
f <- function(p, q) p.adjust(c(p, q))
