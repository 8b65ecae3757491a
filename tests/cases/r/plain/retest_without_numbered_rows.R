# expect *: flagged retest
d <- read.csv("plots.csv")
t.test(crop ~ feed, d)
t.test(crop ~ feed, d[-c(4, 17), ])
