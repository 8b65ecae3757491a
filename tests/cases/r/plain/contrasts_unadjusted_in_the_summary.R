# expect *: flagged multiplicity
d <- read.csv("study.csv")
library(emmeans)
s <- pairs(emmeans(lm(y ~ arm, d), ~ arm)) |> summary(adjust = "none")
subset(s, p.value < .05)
