# expect <module>: flagged pretest
d <- read.csv("d.csv")
if (nortest::ad.test(d$y)$p.value > 0.05) t.test(y ~ g, d) else wilcox.test(y ~ g, d)
