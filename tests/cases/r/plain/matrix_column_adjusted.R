# expect *: clean
d <- read.csv("d.csv")
r <- matrix(0, 100, 3)
for (i in 1:100) r[i, 2] <- t.test(d[, i] ~ d$g)$p.value
r[, 3] <- p.adjust(r[, 2], "BH")
r[r[, 3] < .05, ]
