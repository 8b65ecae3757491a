# expect *: flagged multiplicity
d <- read.csv("study.csv")
out <- t(sapply(d[-1], function(y) unlist(t.test(y ~ d$arm)[c("statistic", "p.value")])))
out[out[, "p.value"] < 0.05, ]
