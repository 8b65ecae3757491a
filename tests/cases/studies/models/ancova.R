# expect <module>: verified
d <- read.csv("t.csv")
d$arm <- relevel(factor(d$arm), ref = "placebo")
fit <- lm(week12 ~ arm + baseline, data = d)
#@ assume model(fit) && planned(effect(fit, "armdrug") > -2)
ci <- confint(fit)["armdrug", ]
if (ci[1] > -2) {
  #@ claim belief(effect(fit, "armdrug") > -2, 0.025)
  print("ok")
}
