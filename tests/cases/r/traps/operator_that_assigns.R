# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
p <- t.test(x)$p.value
list(0, 1) %->% c(p, other)
#@ claim belief(mean(A) != 0, p)
