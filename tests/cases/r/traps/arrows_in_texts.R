# expect <module>: verified
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
p <- t.test(x)$p.value
cat("p", "=", p, "for", "<-")
#@ claim belief(mean(A) != 0, p)
