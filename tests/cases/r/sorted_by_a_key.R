# expect <module>: unknown
library(data.table)
#@ population A = Normal(mu, v)
d <- fread("study.csv")
#@ assume sampled(d$y, A)
setDT(d, key = "y")
p <- t.test(d$y[1:20])$p.value
#@ claim belief(mu != 0, p)
