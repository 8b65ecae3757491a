# expect <module>: verified
d <- read.csv("e.csv")
ps <- sapply(c("g1", "g2", "g3"), function(g) {
  fit <- lm(as.formula(paste(g, "~ group + age")), data = d)
  #@ assume model(fit)
  coef(summary(fit))["groupb", 4]
})
q <- p.adjust(ps, "holm")
#@ claim familywise(q)
