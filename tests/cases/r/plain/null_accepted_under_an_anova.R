# expect <module>: flagged accepts-null
d <- read.csv("d.csv")
summary(aov(y ~ g * h, d))
# p = 0.64, so we accept the null hypothesis: the diet has no effect
