# expect *: clean
d <- read.csv("study.csv")
p <- sapply(c("a", "b", "c", "e", "f"), function(v) t.test(d[[v]] ~ d$g)$p.value)
p < 0.1 / 5
