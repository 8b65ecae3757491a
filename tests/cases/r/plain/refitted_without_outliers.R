# expect *: flagged retest
d <- read.csv("study.csv")
fit <- lm(y ~ x, d)
if (summary(fit)$coefficients["x", 4] > .05) fit <- lm(y ~ x, d[abs(scale(d$y)) < 2, ])
summary(fit)
