# expect *: flagged multiplicity
d <- read.csv("study.csv")
p <- sapply(d[-1], function(y) t.test(y ~ d$arm)$p.value)
data.frame(p, stars = cut(p, c(0, 0.01, 0.05, 1), c("**", "*", "")))
