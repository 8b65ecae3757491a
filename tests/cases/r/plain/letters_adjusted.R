# expect <module>: clean
wells <- read.csv("wells.csv")
anova(lm(iron ~ village, wells))
cld(emmeans(lm(iron ~ village, wells), ~village), Letters = letters)
