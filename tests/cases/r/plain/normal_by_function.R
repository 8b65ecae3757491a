# expect <module>: flagged wrong-test
d <- read.csv("d.csv")
ks.test(d$y, pnorm, mean = mean(d$y), sd = sd(d$y))
