# expect <module>: verified
library(broom)
d <- read.csv("t.csv")
fit <- lm(y ~ dose + baseline, data = d)
#@ assume model(fit)
res <- tidy(fit)
p <- res$p.value[res$term == "dose"]
#@ claim belief(effect(fit, "dose") != 0, p)
