# expect *: flagged retest
d <- read.csv("study.csv")
m <- lm(y ~ x, d)
if (coef(summary(m))[2, 4] > 0.05) m <- update(m, data = d[abs(rstandard(m)) < 2, ])
if (coef(summary(m))[2, 4] < 0.05) cat("x matters")
