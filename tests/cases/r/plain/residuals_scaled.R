# expect *: clean
fit <- nlme::gls(rent ~ area, read.csv("flats.csv"))
ks.test(residuals(fit, type = "normalized"), "pnorm")
