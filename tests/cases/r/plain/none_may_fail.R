# expect *: clean
d <- read.csv("study.csv")
ps <- sapply(c("a","b","c"), function(v) t.test(d[[v]] ~ d$arm)$p.value)
if (any(ps >= .05)) cat("co-primary criterion not met") else cat("success")
