# expect *: clean
d <- read.csv("study.csv")
library(data.table)
res <- as.data.table(d)[, .(p = t.test(v ~ g)$p.value), by = probe]
adjust <- function(t) set(t, j = "p", value = p.adjust(t$p, "BH"))
adjust(res)
res[p < 0.05]
