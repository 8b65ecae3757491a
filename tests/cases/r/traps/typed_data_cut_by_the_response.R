# expect <module>: refuted|unknown
d <- data.frame(y = c(4.1, 5.2, 6.3, 3.3, 7.1, 6.6), x = c(1, 2, 3, 4, 5, 6))
fit <- lm(y ~ x, d[d$y > 4, ])
#@ assume model(fit)
#@ claim belief(effect(fit, "x") != 0, coef(summary(fit))["x", 4])
