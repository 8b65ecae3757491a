# expect *: clean
fit <- aov(yield ~ block + N + P, data = npk)
summary(fit)  # model with no interaction
