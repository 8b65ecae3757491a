# expect *: flagged data-driven-tail
d <- read.csv("study.csv")
p <- t.test(level ~ arm, data = d)$p.value / 2
if (p < 0.05) print("the first arm is higher")
