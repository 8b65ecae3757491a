# expect *: clean
d <- read.csv("study.csv")
p <- numeric(nrow(d))
for (i in 1:nrow(d)) p[i] <- t.test(d[i, 1:3], d[i, 4:6])$p.value
which(p.adjust(p, "BH") < 0.05)
sum(p < 0.05 / length(p))
