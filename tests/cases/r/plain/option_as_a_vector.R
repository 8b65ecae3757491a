# expect *: clean
# expect-no-text: not analysed
d <- read.csv("taxa.csv")
p <- sapply(names(d)[-1], function(taxon) wilcox.test(d[[taxon]] ~ d$site)$p.value)
q <- p.adjust(p, method = c("BH"))
names(q)[q < 0.05]
