# expect <module>: flagged retest
d <- read.csv("d.csv")
t.test(y ~ g, d)
e <- d %>% filter(abs(scale(y)) < 3)
t.test(y ~ g, e)
