# expect <module>: refuted multiplicity
library(data.table)
visits <- fread("visits.csv")
tested <- visits[, t.test(seconds ~ layout)[c("statistic", "p.value")], by = page]
tested[p.value < 0.05]
