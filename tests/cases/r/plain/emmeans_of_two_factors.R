# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
m <- lm(y ~ g * sex, d)
pairs(emmeans(m, ~ g), adjust = "none")
