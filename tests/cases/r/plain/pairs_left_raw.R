# expect *: flagged multiplicity
d <- read.csv("study.csv")
pairwise.t.test(d$level, d$arm, p.adjust.method = "none")
