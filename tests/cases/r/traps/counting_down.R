#@ population A = Normal(mu, var)
#@ population Dose[arm] = Normal(level[arm], var)
library(data.table)

# expect maybe_no_looks: refuted
#@ requires sampled(x, A) && k >= 0
#@ ensures belief(mean(A) != 0, result)
maybe_no_looks <- function(x, k) k * min(sapply(1:k, function(i) t.test(x[1:(10 + i)])$p.value))

# expect some_looks: verified
#@ requires sampled(x, A) && k >= 1
#@ ensures belief(mean(A) != 0, result)
some_looks <- function(x, k) k * min(sapply(1:k, function(i) t.test(x[1:(10 + i)])$p.value))
