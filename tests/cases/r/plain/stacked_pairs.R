# expect *: flagged wrong-test
d <- read.csv("study.csv")
long <- data.frame(score = c(d$before, d$after), time = rep(c("before", "after"), each = nrow(d)))
t.test(score ~ time, data = long)
