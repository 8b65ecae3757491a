# expect *: clean
before <- read.csv("before.csv")
after <- read.csv("after.csv")
t.test(before$enzyme[1:20], after$enzyme[1:20], paired = TRUE)
