# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
m <- aov(y ~ g, d)
out <- agricolae::LSD.test(m, "g", p.adj = "none")
out
