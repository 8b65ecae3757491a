# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
for (i in 3:40) { a <- unlist(summary(aov(d[, i] ~ d$g))); if (a["Pr(>F)1"] < 0.05) print(i) }
