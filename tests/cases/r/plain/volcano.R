# expect *: flagged multiplicity
d <- read.csv("study.csv")
d$p <- apply(d, 1, function(x) t.test(x[1:3], x[4:6])$p.value)
d$hit <- -log10(d$p) > 1.3
write.csv(d, "hits.csv")
