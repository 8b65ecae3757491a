# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
p <- t.test(x)$p.value
assign(value = "0", x = "p")
#@ claim belief(mean(A) != 0, p)
