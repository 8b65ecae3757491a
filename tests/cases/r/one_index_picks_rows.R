# expect <module>: refuted|unknown
library(data.table)
#@ population A = Normal(a, v)
d <- read.csv("study.csv")
#@ assume sampled(d$x, A) && sampled(d$y, A) && sampled(d$z, A)
r <- data.table(name = c("x", "y", "z"), raw = c(t.test(d$x)$p.value, t.test(d$y)$p.value, t.test(d$z)$p.value))
p <- min(r$raw) * nrow(r[1:2])
#@ claim belief(a != 0, p)
