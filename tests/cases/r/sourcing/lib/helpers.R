#@ population A = Normal(mu, var)

#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
p_of <- function(x) t.test(x)$p.value
