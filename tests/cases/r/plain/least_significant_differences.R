# expect *: flagged multiplicity
d <- read.csv("study.csv")
library(DescTools)
PostHocTest(aov(y ~ g, d), method = "lsd")
