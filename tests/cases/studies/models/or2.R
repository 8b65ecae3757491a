# expect <module>: refuted|unknown
d <- read.csv("t.csv")
fit <- glm(resp ~ arm + age, family = "binomial", data = d)
#@ assume model(fit) && planned(effect(fit, "armb") > 0)
or <- exp(cbind(OR = coef(fit), confint(fit)))
if (or["armb", 1] > 1) {
  #@ claim belief(effect(fit, "armb") > 0, 0.025)
  print("ok")
}
