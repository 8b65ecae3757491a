# expect *: flagged multiplicity
d <- read.csv("study.csv")
pairs(emmeans(lm(level ~ arm, d), ~arm), adjust = "none")
