# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
how <- as.factor("test")
p <- switch(how, skip = 0, test = t.test(x)$p.value)
#@ claim belief(mean(A) != 0, p)
