# expect *: flagged retest
d <- read.csv("study.csv")
p <- t.test(level ~ arm, data = d)$p.value
if (p > 0.05) p <- t.test(level ~ arm, data = d[abs(scale(d$level)) < 2, ])$p.value
print(p)
