# expect <module>: unknown unsupported
mice <- read.csv("mice.csv")
#@ assume unit(mice, "mouse")
fit <- aov(weight ~ diet + factor(mouse), mice)
#@ assume model(fit)
rows <- anova(fit)
p <- rows["diet", "Pr(>F)"]
#@ claim belief(effect(rows, "diet") != 0, p)
