# expect *: clean
d <- read.csv("study.csv")
with(d, t.test(before, after, paired = TRUE))
