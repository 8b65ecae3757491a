# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
p <- t.test(x)$p.value
other <- "wilcox.test"
print(do.call(other, list(x)))
#@ claim belief(mean(A) != 0, p)
