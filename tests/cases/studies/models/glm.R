# expect <module>: verified
d <- read.csv("t.csv")
fit <- glm(cured ~ arm + age, family = binomial(link = "logit"), data = d)
#@ assume model(fit)
p <- coef(summary(fit))["armnew", "Pr(>|z|)"]
#@ claim belief(effect(fit, "armnew") != 0, p)
