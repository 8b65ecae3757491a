# expect <module>: verified
d <- read.csv("trial.csv")
fit <- glm(cured ~ arm + age, binomial, d)
#@ assume model(fit) && planned(effect(fit, "armb") > 0)
odds <- broom::tidy(fit, exponentiate = TRUE)
#@ claim belief(effect(fit, "armb") != 0, odds$p.value[odds$term == "armb"])
