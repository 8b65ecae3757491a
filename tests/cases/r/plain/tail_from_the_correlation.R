# expect *: flagged data-driven-tail
d <- read.csv("study.csv")
r <- cor(d$x, d$y)
cor.test(d$x, d$y, alternative = ifelse(r > 0, "g", "l"))
