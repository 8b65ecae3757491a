# expect *: clean
d <- read.csv("d.csv")
m1 <- lmer(y ~ a + (1 | id), d)
summary(m1)
# a is significant
m2 <- lmer(y ~ a + b + (1 | id), d)
summary(m2)
# b is significant
m3 <- lmer(y ~ a + b + e + (1 | id), d)
summary(m3)
# e is significant
m4 <- lm(y ~ a, d)
summary(m4)
# a is significant
m5 <- lm(y ~ b, d)
summary(m5)
# b is not significant
m6 <- lmer(y ~ a * b + (1 | id), d)
summary(m6)
# significant
m7 <- lmer(y ~ a * e + (1 | id), d)
summary(m7)
# significant
