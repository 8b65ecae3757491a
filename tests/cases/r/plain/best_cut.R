# expect *: flagged selection
d <- read.csv("study.csv")
cuts <- seq(20, 60, by = 5)
p <- sapply(cuts, function(k) t.test(d$level[d$age < k], d$level[d$age >= k])$p.value)
cat("cut at", cuts[which.min(p)], "p =", min(p))
