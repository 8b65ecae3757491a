# expect <module>: verified
d <- read.csv("t.csv")
fit <- glm(resp ~ arm + age, family = binomial(link = "logit"), data = d)
s <- summary(fit)
#@ assume model(fit)
p <- s$coefficients["armb", "Pr(>|z|)"]
#@ claim belief(effect(fit, "armb") != 0, p)
