# expect <module>: verified
d <- read.csv("t.csv")
fit <- lm(y ~ dose + baseline, data = d)
#@ assume model(fit)
p <- summary(fit)$coefficients[2, 4]
#@ claim belief(effect(fit, "dose") != 0, p)
