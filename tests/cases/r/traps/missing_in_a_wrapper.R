# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
inner <- function(v, exact) if (missing(exact)) 0 else t.test(v)$p.value
wrapper <- function(v, exact) inner(v, exact)
p <- wrapper(x)
#@ claim belief(mean(A) != 0, p)
