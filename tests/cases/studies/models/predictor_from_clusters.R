# expect <module>: refuted|unknown
d <- read.csv("d.csv")
d$kind <- kmeans(d, 2)$cluster
fit <- lm(y ~ kind, d)
#@ assume model(fit)
p <- coef(summary(fit))["kind", 4]
#@ claim belief(effect(fit, "kind") != 0, p)
