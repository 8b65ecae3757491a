# expect <module>: refuted|unknown
d <- read.csv("t.csv")
fit <- lm(y ~ dose + baseline, data = d)
#@ assume model(fit)
p <- summary(fit)$coefficients[3, 4]
#@ claim belief(effect(fit, "dose") != 0, p)
