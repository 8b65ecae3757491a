#@ population A = Normal(mu, var)

# expect f: refuted
#@ requires sampled(x, A) && all(d$x > 0)
#@ ensures belief(mean(A) != 0, result)
f <- function(x, d) with(d, t.test(x))$p.value
