# expect *: flagged accepts-null
d <- read.csv("study.csv")
fit <- t.test(level ~ arm, data = d)
if (fit$p.value < 0.05) cat("The arms differ\n") else cat("There is no difference between the arms\n")
