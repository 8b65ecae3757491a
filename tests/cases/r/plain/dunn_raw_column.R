# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
r <- FSA::dunnTest(y ~ g, data = d)$res
r[r$P.unadj < 0.05, ]
