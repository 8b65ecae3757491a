# expect <module>: verified
d <- read.csv("t.csv")
#@ assume unit(d, "id")
fit <- aov(y ~ time + Error(factor(id)), data = d)
#@ assume model(fit)
p <- summary(fit)$`Error: Within`[[1]]$`Pr(>F)`[1]
#@ claim belief(effect(fit, "time") != 0, p)
