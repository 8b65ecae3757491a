# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
p <- t.test(do.call(subset, list(x, x > 0)))$p.value
#@ claim belief(mean(A) != 0, p)
