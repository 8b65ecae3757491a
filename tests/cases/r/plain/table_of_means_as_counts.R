# expect *: flagged wrong-test
d <- read.csv("study.csv")
chisq.test(tapply(d$income, list(d$a, d$b), mean))
