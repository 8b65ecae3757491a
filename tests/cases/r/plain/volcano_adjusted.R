# expect *: clean
d <- read.csv("study.csv")
d$p <- apply(d, 1, function(x) t.test(x[1:3], x[4:6])$p.value)
d$q <- p.adjust(d$p, "BH")
write.csv(subset(d, q < 0.05), "hits.csv")
