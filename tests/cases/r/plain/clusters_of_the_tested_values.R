# expect *: flagged wrong-test
d <- read.csv("study.csv")
d$k <- kmeans(d[, c("x", "y")], 3)$cluster
summary(aov(y ~ factor(k), d))
