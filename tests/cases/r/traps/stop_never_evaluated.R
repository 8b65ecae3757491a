# expect f: refuted|unknown
#@ population A = Normal(mu_a, var_a)
pick <- function(use, a, b) if (use) a else b
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
f <- function(x) { p <- t.test(x)$p.value; if (p > 0.05) { pick(TRUE, 1, stop("no")); return(0) }; p }
