# expect <module>: verified
d <- read.csv("e.csv")
d$id <- factor(d$id); d$time <- factor(d$time)
fit <- aov(y ~ time + Error(id), data = d)
#@ assume model(fit)
p <- summary(fit)[["Error: Within"]][[1]]["time", "Pr(>F)"]
#@ claim belief(effect(fit, "time") != 0, p)
