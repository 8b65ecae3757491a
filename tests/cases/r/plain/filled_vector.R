# expect *: flagged multiplicity
d <- read.csv("study.csv")
p <- numeric(nrow(d))
for (i in 1:nrow(d)) p[i] <- t.test(d[i, 1:3], d[i, 4:6])$p.value
which(p < 0.05)
