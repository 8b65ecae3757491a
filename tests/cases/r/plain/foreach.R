# expect *: flagged multiplicity
d <- read.csv("study.csv")
p <- foreach(v = names(d), .combine = c) %do% t.test(d[[v]] ~ d$arm)$p.value
sum(p < 0.05)
