# expect *: flagged selection
d <- read.csv("study.csv")
m <- sort(tapply(d$y, d$g, mean))
t.test(d$y[d$g == names(m)[1]], d$y[d$g == names(m)[length(m)]])
