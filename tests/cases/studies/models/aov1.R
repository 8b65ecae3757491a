# expect <module>: verified
d <- read.csv("t.csv")
fit <- aov(y ~ diet, data = d)
#@ assume model(fit)
p <- summary(fit)[[1]][["Pr(>F)"]][1]
#@ claim belief(effect(fit, "diet") != 0, p)
