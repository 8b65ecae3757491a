# expect *: clean
d <- read.csv("study.csv")
seen <- t.test(level ~ arm, d)$p.value
shuffled <- replicate(999, t.test(sample(d$level) ~ d$arm)$p.value)
mean(shuffled <= seen)
