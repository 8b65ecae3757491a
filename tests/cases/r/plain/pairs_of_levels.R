# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
t.test(y ~ g, d, subset = g %in% c("a", "b"))
t.test(y ~ g, d, subset = g %in% c("a", "c"))
t.test(y ~ g, d, subset = g %in% c("b", "c"))
