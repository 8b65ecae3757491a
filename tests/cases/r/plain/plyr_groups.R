# expect *: flagged multiplicity
d <- read.csv("study.csv")
tested <- ddply(d, .(gene), function(part) data.frame(p = t.test(level ~ arm, part)$p.value))
print(tested[tested$p < 0.05, ])
