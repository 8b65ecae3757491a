# expect <module>: refuted|unknown
#@ population A = Normal(mu, s)
x <- scan("x.txt")
#@ assume sampled(x, A)
p <- t.test(x)$p.value
step <- readLines("step.txt")
do.call(step, list("p", 0))
#@ claim belief(mean(A) != 0, p)
