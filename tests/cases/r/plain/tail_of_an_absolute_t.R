# expect *: flagged data-driven-tail
d <- read.csv("study.csv")
fit <- summary(lm(y ~ x, d))
p <- pt(-abs(coef(fit)["x", "t value"]), fit$df[2])
if (p < 0.05) cat("x is related to y")
