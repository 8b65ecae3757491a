# expect *: flagged multiplicity
d <- read.csv("study.csv")
library(car)
fit <- lm(y ~ arm, d)
for (h in c("armb = 0", "armc = 0", "armd = 0", "armb = armc", "armb = armd", "armc = armd"))
  if (linearHypothesis(fit, h)$`Pr(>F)`[2] < .05) print(h)
