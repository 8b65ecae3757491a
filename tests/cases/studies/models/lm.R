# expect <module>: verified
d <- read.csv("t.csv")
d$arm <- relevel(factor(d$arm), ref = "placebo")
fit <- lm(y ~ arm + baseline, data = d)
#@ assume model(fit)
s <- summary(fit)
print(s)
p <- s$coefficients["armdrug", "Pr(>|t|)"]
#@ claim belief(effect(fit, "armdrug") != 0, p)
