# expect *: flagged pretest
d <- read.csv("study.csv")
fit <- aov(y ~ g, d)
if (performance::check_normality(fit) > 0.05) print(summary(fit)) else print(kruskal.test(y ~ g, d))
