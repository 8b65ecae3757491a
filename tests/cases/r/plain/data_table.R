# expect *: flagged multiplicity
d <- read.csv("study.csv")
setDT(d)
d[, .(p = t.test(level ~ arm)$p.value), by = marker][p < 0.05]
