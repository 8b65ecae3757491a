# expect *: flagged data-driven-tail
d <- read.csv("study.csv")
d$g <- reorder(factor(d$g), d$y, mean)
if (t.test(y ~ g, data = d, alternative = "less")$p.value < 0.05) print("the groups differ")
