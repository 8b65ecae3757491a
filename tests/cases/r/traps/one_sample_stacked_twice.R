# expect f: refuted|unknown
#@ population A = Normal(mu_a, v)
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
f <- function(x) { d <- rbind(data.frame(v = x, g = "a"), data.frame(v = x, g = "a")); t.test(d$v)$p.value }
