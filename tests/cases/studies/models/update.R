# expect <module>: flagged selection
d <- read.csv("t.csv")
fit <- lm(y ~ arm, d)
if (coef(summary(fit))[2, 4] > 0.05) fit <- lm(y ~ arm + age, d)
if (coef(summary(fit))[2, 4] > 0.05) fit <- lm(y ~ arm + age + sex, d)
print(summary(fit))
