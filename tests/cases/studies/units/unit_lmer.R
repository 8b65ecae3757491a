# expect <module>: verified
library(lmerTest)
d <- read.csv("c.csv")
#@ assume unit(d, "mouse")
fit <- lmer(area ~ diet + (1 | mouse), data = d)
#@ assume model(fit)
p <- coef(summary(fit))["dietfed", "Pr(>|t|)"]
#@ claim belief(effect(fit, "dietfed") != 0, p)
