# expect <module>: unknown
#@ population A = Normal(mu, var)
x <- scan("x.txt")
#@ assume sampled(x, A)
wilcox.test <- function(x) t.test(x)
rm(wilcox.test)
p <- wilcox.test(x)$p.value
#@ claim belief(mean(A) != 0, p)
