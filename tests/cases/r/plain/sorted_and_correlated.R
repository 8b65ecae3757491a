# expect *: flagged wrong-test
d <- read.csv("study.csv")
cor.test(sort(d$x), sort(d$y))
