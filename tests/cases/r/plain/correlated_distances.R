# expect *: flagged pseudoreplication
library(vegan)
x <- vegdist(read.csv("a.csv")); y <- vegdist(read.csv("b.csv"))
cor.test(as.vector(x), as.vector(y))
