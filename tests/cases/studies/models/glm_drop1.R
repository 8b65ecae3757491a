# expect <module>: verified
d <- read.csv("t.csv")
fit <- glm(cured ~ age + arm, family = binomial, data = d)
#@ assume model(fit)
p <- anova(fit, test = "Chisq")["arm", "Pr(>Chi)"]
#@ claim belief(effect(fit, "arm") != 0, p)
