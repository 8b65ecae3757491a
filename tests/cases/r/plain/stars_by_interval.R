# expect *: flagged multiplicity
d <- read.csv("study.csv")
p <- sapply(d[-1], function(x) kruskal.test(x, d$stage)$p.value)
print(c("***", "**", "*", "")[findInterval(p, c(0, .001, .01, .05))])
