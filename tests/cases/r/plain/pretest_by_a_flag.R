# expect *: flagged pretest
d <- read.csv("plots.csv")
is_normal <- passes(shapiro.test(d$crop))
if (is_normal) print(t.test(crop ~ feed, d)) else print(wilcox.test(crop ~ feed, d))
