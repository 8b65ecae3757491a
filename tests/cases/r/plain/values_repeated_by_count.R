# expect *: clean
d <- read.csv("study.csv")
x <- rep(d$score, d$count_a); y <- rep(d$score, d$count_b)
wilcox.test(x, y)
