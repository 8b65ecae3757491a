# expect <module>: verified
d <- read.csv("t.csv")
fit <- lm(y ~ arm + baseline, data = d)
#@ assume model(fit)
low <- confint(fit)["armnew", "2.5 %"]
#@ claim implies(low > -2, belief(effect(fit, "armnew") > -2, 0.025))
