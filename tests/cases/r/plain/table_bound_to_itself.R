# expect *: flagged pseudoreplication
d <- read.csv("study.csv")
t.test(y ~ g, rbind(d, d))
