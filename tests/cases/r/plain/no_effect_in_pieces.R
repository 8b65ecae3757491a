# expect *: flagged accepts-null
d <- read.csv("study.csv")
p <- t.test(y ~ g, d)$p.value
cat("The drug", ifelse(p < .05, "has an", "has no"), "effect\n")
