# expect <module>: refuted|unknown
d <- read.csv("t.csv")
fit <- step(lm(y ~ arm + a + b + c, d))
#@ assume model(fit)
#@ claim belief(effect(fit, "armnew") != 0, coef(summary(fit))["armnew", 4])
