# expect <module>: refuted|unknown
d <- read.csv("a.csv")
fit <- lm(y ~ x + z, d)
#@ assume model(fit)
p <- drop1(fit, test = "F")[2, 4]
#@ claim belief(effect(fit, "x") != 0, p)
