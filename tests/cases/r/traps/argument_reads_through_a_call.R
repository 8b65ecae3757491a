# expect <module>: refuted|unknown
#@ population A = Normal(mu_a, var_a)
#@ population B = Normal(mu_b, var_b)
k <- 2
get_k <- function() k
scale_by <- function(p, by) { k <<- 1; p * by }
x <- scan("a")
y <- scan("b")
#@ assume sampled(x, A) && sampled(y, B)
p <- scale_by(min(t.test(x)$p.value, t.test(y)$p.value), get_k())
#@ claim belief(mean(A) != 0 || mean(B) != 0, p)
