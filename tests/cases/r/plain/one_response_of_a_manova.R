# expect *: clean
d <- read.csv("study.csv")
tabs <- summary.aov(manova(cbind(a, b, c, e, f, h) ~ g, data = d))
if (tabs$` Response a`$`Pr(>F)`[1] < 0.05) print("significant")
