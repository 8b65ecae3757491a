# expect <module>: verified
#@ population A = Normal(mu, v)
pi <- 0
rm(list = ls())
pi <- 0
x <- read.csv("x.csv")$x
#@ assume sampled(x, A)
p <- t.test(x, mu = pi)$p.value
#@ claim belief(mu != 0, p)
