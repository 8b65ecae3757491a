# expect <module>: refuted|unknown
library(tidyr)
w <- read.csv("t.csv")
d <- pivot_longer(w, c(t1, t2, t3), names_to = "time", values_to = "y")
fit <- lm(y ~ arm + time, d)
#@ assume model(fit)
#@ claim belief(effect(fit, "armb") != 0, coef(summary(fit))["armb", 4])
