# expect *: clean
d <- read.csv("study.csv")
library(emmeans)
em <- emmeans(lm(y ~ arm, d), ~ arm)
ct <- pairs(em, adjust = "none")
s <- test(ct, adjust = "holm")
s[s$p.value < .05, ]
