# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
coded <- factor(x)
p <- t.test(coded)$p.value
#@ claim belief(mean(A) != 0, p)
