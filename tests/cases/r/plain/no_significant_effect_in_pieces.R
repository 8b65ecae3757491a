# expect *: clean
d <- read.csv("study.csv")
p <- t.test(y ~ g, d)$p.value
cat("There is", ifelse(p < .05, "a", "no"), "significant effect\n")
