# expect *: clean
d <- read.csv("study.csv")
library(emmeans)
ct <- pairs(emmeans(lm(y ~ arm, d), ~ arm), adjust = "none")
s <- summary(ct, adjust = "holm")
s[s$p.value < .05, ]
