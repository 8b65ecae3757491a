# expect *: clean
d <- read.csv("d.csv")
kruskal.test(y ~ g, d)
r <- FSA::dunnTest(y ~ g, data = d, method = "bh")$res
r[r$P.adj < 0.05, ]
