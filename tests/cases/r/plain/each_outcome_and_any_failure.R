# expect *: flagged multiplicity
d <- read.csv("study.csv")
ps <- sapply(c("a","b","c","e"), function(v) t.test(d[[v]] ~ d$arm)$p.value)
print(ifelse(ps >= .05, "ns", "significant"))
if (any(ps >= .05)) cat("some fail")
