# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
d$p <- apply(d, 1, function(x) t.test(x[1:3], x[4:6])$p.value)
d$lp <- -log10(d$p)
d$up <- d$lp > 2
