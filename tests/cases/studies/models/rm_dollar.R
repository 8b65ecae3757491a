# expect <module>: verified
d <- read.csv("e.csv")
fit <- aov(y ~ time + Error(id/time), data = d)
#@ assume model(fit)
p <- summary(fit)$`Error: id:time`[[1]]$`Pr(>F)`[1]
#@ claim belief(effect(fit, "time") != 0, p)
