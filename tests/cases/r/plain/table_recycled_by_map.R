# expect *: flagged multiplicity
d <- read.csv("study.csv")
cmp <- function(t, v) data.frame(v, p = kruskal.test(t[[v]], t$stage)$p.value)
out <- do.call(rbind, Map(cmp, list(d), names(d)[5:40]))
out[out$p < 0.05, ]
