# expect <module>: verified
d <- read.csv("t.csv")
fit <- lm(y ~ arm + baseline, data = d)
#@ assume model(fit)
ci <- confint(fit, "armnew", level = 0.95)
#@ claim implies(ci[1] > -2, belief(effect(fit, "armnew") > -2, 0.025))
