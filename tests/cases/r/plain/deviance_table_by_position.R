# expect *: flagged multiplicity
d <- read.csv("study.csv")
for (v in names(d)[-1]) if (car::Anova(glm(d[[v]] ~ g + age, poisson, d))["g", 3] < .05) print(v)
