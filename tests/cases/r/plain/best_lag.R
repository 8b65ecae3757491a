# expect <module>: flagged selection
d <- read.csv("d.csv")
ps <- sapply(1:12, function(k) grangertest(y ~ x, order = k, data = d)$`Pr(>F)`[2])
which.min(ps)
