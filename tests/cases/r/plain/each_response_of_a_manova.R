# expect *: flagged multiplicity
d <- read.csv("study.csv")
fit <- manova(cbind(a, b, c, e, f, h) ~ g, data = d)
tabs <- summary.aov(fit)
for (tab in tabs) if (tab[["Pr(>F)"]][1] < 0.05) print("significant")
