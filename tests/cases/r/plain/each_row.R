# expect *: flagged multiplicity
d <- read.csv("study.csv")
p <- apply(as.matrix(d), 1, function(x) tryCatch(t.test(x[1:3], x[4:6])$p.value, error = function(e) NA))
rownames(d)[p < 0.05]
