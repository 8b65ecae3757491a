# expect *: clean
d <- read.csv("study.csv")
fit <- lm(y ~ x * g, d)
if (summary(fit)$coefficients["x:g", 4] > .05) fit <- lm(y ~ x + g, d)
summary(fit)
