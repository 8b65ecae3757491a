# expect <module>: unknown
d <- read.csv("plots.csv")
fit <- aov(yield ~ site + seed, data = d)
#@ assume model(fit)
rows <- TukeyHSD(fit)[[1]]
p <- rows["seed", "Pr(>F)"]
#@ claim belief(effect(rows, "seed") != 0, p)
