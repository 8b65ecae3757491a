# expect <module>: verified
d <- read.csv("e.csv")
fit <- aov(y ~ genotype * diet, data = d)
#@ assume model(fit)
p <- summary(fit)[[1]][["Pr(>F)"]][3]
#@ claim belief(effect(fit, "genotype:diet") != 0, p)
