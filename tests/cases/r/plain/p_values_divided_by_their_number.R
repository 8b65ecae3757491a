# expect *: flagged multiplicity
d <- read.csv("study.csv")
p <- sapply(d[-1], function(x) t.test(x ~ d$g)$p.value)
q <- p.adjust(p, "bonferroni", n = length(p)); q <- p / length(p)
names(q)[q < .05]
