# expect <module>: verified
library(survival)
d <- read.csv("t.csv")
fit <- coxph(Surv(time, status) ~ arm + age, data = d)
#@ assume model(fit)
p <- summary(fit)$coefficients["armnew", "Pr(>|z|)"]
#@ claim belief(effect(fit, "armnew") != 0, p)
