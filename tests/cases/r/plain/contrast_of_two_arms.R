# expect *: clean
d <- read.csv("study.csv")
library(emmeans)
d$arm <- factor(d$arm, levels = c("placebo", "drug"))
s <- summary(pairs(emmeans(lm(y ~ arm + base, d), ~arm), adjust = "none"))
if (s$p.value < .05) cat("primary met")
