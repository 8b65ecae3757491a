# expect *: flagged wrong-test
fit <- lm(rent ~ area, read.csv("flats.csv"))
ks.test(residuals(fit), "pnorm")
