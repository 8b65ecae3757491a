# expect <module>: verified
#@ population A = Normal(mu_a, var_a)
library(data.table)
d <- fread("d.csv")
d[, change := after - before]
#@ assume sampled(d$change, A)
p <- t.test(d$change)$p.value
#@ claim belief(mean(A) != 0, p)
