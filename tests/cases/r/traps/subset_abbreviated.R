# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
p <- t.test(subset(x, subs = x > 1))$p.value
#@ claim belief(mean(A) != 0, p)
