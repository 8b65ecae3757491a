# expect <module>: refuted|unknown
#@ population A = Normal(mu_a, var_a)
library(data.table)
d <- fread("d.csv")
e <- d
#@ assume sampled(e$y, A)
d[, y := abs(y)]
p <- t.test(e$y)$p.value
#@ claim belief(mean(A) != 0, p)
