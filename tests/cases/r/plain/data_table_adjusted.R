# expect *: clean
d <- read.csv("study.csv")
setDT(d)
out <- d[, .(p = t.test(level ~ arm)$p.value), by = marker]
out[, q := p.adjust(p, "BH")]
out[q < 0.05]
