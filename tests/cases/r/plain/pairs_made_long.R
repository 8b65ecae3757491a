# expect <module>: flagged wrong-test
d <- read.csv("d.csv")
l <- pivot_longer(d, c(before, after), names_to = "time", values_to = "y")
t.test(y ~ time, data = l)
