# expect f: verified
#@ population A = Normal(mu_a, var_a)
#@ population B = Normal(mu_b, var_b)
checked <- function(x) { if (length(x) < 2) stop("short"); x }
p_of <- function(x, mu) { one <- function(s) t.test(s, mu = mu)$p.value; one(x) }
p2 <- function(x) t.test(x)$p.value
#@ requires sampled(x, A) && sampled(y, B) && length(y) > 3
#@ ensures belief(mean(A) != 1 || mean(B) != 0, result)
f <- function(x, y) 2 * min(p_of(x, 1), p2(checked(y)))
