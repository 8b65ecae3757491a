# expect *: flagged data-driven-tail
d <- read.csv("study.csv")
a <- d$level[d$arm == "a"]; b <- d$level[d$arm == "b"]
t.test(a, b, alternative = ifelse(mean(a) > mean(b), "greater", "less"))
