# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
dunn.test::dunn.test(d$y, d$g)
