# expect *: flagged multiplicity
d <- read.csv("study.csv")
attach(d)
for (y in list(height, weight, pulse)) if (t.test(y ~ arm)$p.value < 0.05) print("differs")
