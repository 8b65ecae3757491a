# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
library(data.table)
setDT(d)
d[, p := t.test(y ~ g)$p.value, by = gene]
unique(d[p < .05, gene])
