# expect *: flagged wrong-test
d <- read.csv("study.csv")
long <- reshape(d, direction = "long", varying = c("t1", "t2"), v.names = "y", idvar = "id")
t.test(y ~ time, long)
