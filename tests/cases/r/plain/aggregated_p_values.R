# expect *: flagged multiplicity
d <- read.csv("study.csv")
p <- aggregate(change ~ site, d, function(x) t.test(x)$p.value)
subset(p, change < .05)
