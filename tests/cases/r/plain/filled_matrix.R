# expect *: flagged multiplicity
d <- read.csv("study.csv")
p <- matrix(NA, ncol(d), ncol(d))
for (i in 1:ncol(d)) for (j in 1:ncol(d)) p[i, j] <- cor.test(d[, i], d[, j])$p.value
print(p < 0.05)
