# expect *: clean
d <- read.csv("study.csv")
t.test(d$wildtype, d$knockout)
