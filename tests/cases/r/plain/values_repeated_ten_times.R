# expect *: flagged pseudoreplication
d <- read.csv("study.csv")
t.test(rep(d$y[d$g == "a"], 10), rep(d$y[d$g == "b"], 10))
