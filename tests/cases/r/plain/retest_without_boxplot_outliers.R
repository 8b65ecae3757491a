# expect <module>: flagged retest
d <- read.csv("d.csv")
t.test(d$y, mu = 3)
o <- boxplot(d$y)$out
x <- d$y[-which(d$y %in% o)]
t.test(x, mu = 3)
