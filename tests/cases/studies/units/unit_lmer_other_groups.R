# expect <module>: refuted|unknown
d <- read.csv("cells.csv")
d$mouse <- factor(d$mouse)
#@ assume unit(d, "mouse")
fit <- lmerTest::lmer(area ~ dose + (1 | day), d)
#@ assume model(fit)
#@ claim belief(effect(fit, "dose") != 0, coef(summary(fit))["dose", "Pr(>|t|)"])
