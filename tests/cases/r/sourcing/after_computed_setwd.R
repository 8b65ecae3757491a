# expect <module>: unknown
setwd(Sys.getenv("STUDY"))
source("factor.R")
#@ population A = Normal(mu, v)
x <- read.csv("study.csv")$y
#@ assume sampled(x, A) because "drawn at random"
p <- t.test(x)$p.value
#@ claim belief(mean(A) != 0, p) && factor_of == 1
