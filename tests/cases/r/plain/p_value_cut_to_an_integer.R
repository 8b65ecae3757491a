# expect *: flagged not-a-p-value
d <- read.csv("study.csv")
r <- t.test(y ~ g, d)
if (as.integer(r$p.value) < .05) print("significant")
