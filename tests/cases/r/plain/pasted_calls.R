# expect *: flagged multiplicity
d <- read.csv("study.csv")
a <- d$level[d$arm == "a"]; b <- d$level[d$arm == "b"]; e <- d$level[d$arm == "e"]
t.test(a, b)$p.value < 0.05
t.test(a, e)$p.value < 0.05
t.test(b, e)$p.value < 0.05
