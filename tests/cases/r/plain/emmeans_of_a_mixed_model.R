# expect *: clean
d <- read.csv("d.csv")
m <- lmer(y ~ g * sex + (1 | id), d)
r <- summary(pairs(emmeans(m, ~ g)))
r[r$p.value < .05, ]
