# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
m <- cor.mtest(d)
corrplot(cor(d), p.mat = m$p, sig.level = 0.05)
