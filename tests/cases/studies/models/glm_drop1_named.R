# expect <module>: verified
d <- read.csv("a.csv")
fit <- glm(y ~ x + z, binomial, d)
#@ assume model(fit)
p <- drop1(fit, test = "Chisq")["x", "Pr(>Chi)"]
#@ claim belief(effect(fit, "x") != 0, p)
