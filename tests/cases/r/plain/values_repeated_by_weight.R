# expect *: flagged pseudoreplication
d <- read.csv("study.csv")
a <- rep(d$score[d$g == "a"], d$weight[d$g == "a"])
b <- rep(d$score[d$g == "b"], d$weight[d$g == "b"])
wilcox.test(a, b)
