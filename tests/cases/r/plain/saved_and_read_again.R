# expect *: flagged multiplicity
d <- read.csv("taxa.csv")
p <- sapply(names(d)[-1], function(taxon) wilcox.test(d[[taxon]] ~ d$site)$p.value)
write.csv(data.frame(pval = p), "p.csv")
saved <- read.csv("p.csv")
saved[saved$pval < 0.05, ]
