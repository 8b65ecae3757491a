# expect *: clean
d <- read.csv("study.csv")
ps <- sapply(d[-1], function(x) t.test(x ~ d$arm)$p.value)
if (ps["primary"] < .05) cat("primary endpoint met")
