# expect <module>: refuted|unknown
#@ population A = Normal(mu_a, var_a)
library(data.table)
d <- fread("d.csv")
#@ assume sampled(d$y, A)
d[y < 0, y := 0]
p <- t.test(d$y)$p.value
#@ claim belief(mean(A) != 0, p)
