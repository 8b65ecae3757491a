# expect <module>: verified
d <- read.csv("t.csv")
#@ assume unit(d, "id")
fit <- aov(y ~ group * time + Error(id/time), data = d)
#@ assume model(fit)
p <- summary(fit)[["Error: id:time"]][[1]]["group:time", "Pr(>F)"]
#@ claim belief(effect(fit, "group:time") != 0, p)
