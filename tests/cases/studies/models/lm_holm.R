# expect <module>: verified
d <- read.csv("t.csv")
fit <- lm(y ~ a + b + c, data = d)
#@ assume model(fit)
q <- p.adjust(coef(summary(fit))[-1, 4], "holm")
#@ claim familywise(q)
