# expect *: flagged pretest
d <- read.csv("study.csv")
equal <- leveneTest(level ~ arm, data = d)$`Pr(>F)`[1] > 0.05
t.test(level ~ arm, data = d, var.equal = equal)
