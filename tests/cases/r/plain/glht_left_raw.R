# expect *: flagged multiplicity
d <- read.csv("study.csv")
summary(glht(lm(level ~ arm, d), mcp(arm = "Tukey")), test = adjusted("none"))
