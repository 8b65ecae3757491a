# expect <module>: refuted|unknown
d <- read.csv("trial.csv")
fit <- glm(cured ~ arm + age, binomial, d)
#@ assume model(fit) && planned(effect(fit, "armb") > 0)
odds <- broom::tidy(fit, exponentiate = TRUE)
p <- if (odds$estimate[odds$term == "armb"] > 0) odds$p.value[odds$term == "armb"] / 2 else 1
#@ claim belief(effect(fit, "armb") > 0, p)
