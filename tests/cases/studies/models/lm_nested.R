# expect <module>: verified
d <- read.csv("t.csv")
f0 <- lm(y ~ age, d)
f1 <- lm(y ~ age + arm, d)
#@ assume model(f1)
p <- anova(f0, f1)$`Pr(>F)`[2]
#@ claim belief(effect(f1, "arm") != 0, p)
