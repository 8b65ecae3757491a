# expect <module>: verified
library(tidyr)
w <- read.csv("t.csv")
d <- pivot_longer(w, c(a, b, c), names_to = "diet", values_to = "y")
fit <- aov(y ~ diet, d)
#@ assume model(fit)
#@ claim belief(effect(fit, "diet") != 0, summary(fit)[[1]][["Pr(>F)"]][1])
