# expect <module>: verified
d <- read.csv("t.csv")
fit <- glm(cured ~ arm + age, family = "binomial", data = d)
#@ assume model(fit)
ci <- exp(confint(fit)["armnew", ])
#@ claim implies(ci[1] > 1, belief(effect(fit, "armnew") > 0, 0.025))
