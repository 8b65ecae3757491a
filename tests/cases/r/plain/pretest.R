# expect *: flagged pretest
d <- read.csv("study.csv")
x <- d$level[d$arm == "a"]
y <- d$level[d$arm == "b"]
if (shapiro.test(x)$p.value > 0.05) print(t.test(x, y)) else print(wilcox.test(x, y))
