# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
p <- sapply(d[-1], function(x) t.test(x ~ d$g)$p.value)
data.frame(p, s = gtools::stars.pval(p))
