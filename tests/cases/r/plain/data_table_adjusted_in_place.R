# expect *: clean
d <- read.csv("d.csv")
library(data.table)
setDT(d)
r <- d[, t.test(y ~ g)[c("statistic", "p.value")], by = gene]
r[, `:=`(q = p.adjust(p.value, "BH"))]
r[q < .05]
