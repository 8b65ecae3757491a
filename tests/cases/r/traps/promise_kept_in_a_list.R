# expect f: refuted|unknown
#@ population A = Normal(mu_a, var_a)
#@ population B = Normal(mu_b, var_b)
make <- function(k) { out <- list(); out$f <- function(p) p * k; out }
#@ requires sampled(x, A) && sampled(y, B)
#@ ensures belief(mean(A) != 0 || mean(B) != 0, result)
f <- function(x, y) { n <- 2; m <- make(n); n <- 1; m$f(min(t.test(x)$p.value, t.test(y)$p.value)) }
