#@ population A = Normal(mu, var)
source("elsewhere.R")

# expect p_of: unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
p_of <- function(x) t.test(x)$p.value
