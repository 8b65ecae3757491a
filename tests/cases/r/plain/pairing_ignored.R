# expect *: flagged wrong-test
d <- read.csv("study.csv")
t.test(d$before, d$after)
