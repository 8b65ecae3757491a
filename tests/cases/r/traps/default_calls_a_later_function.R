# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
null <- function() 0
test <- function(v, mu = null()) t.test(v, mu = mu)$p.value
null <- function() 3
p <- test(x)
#@ claim belief(mean(A) != 0, p)
