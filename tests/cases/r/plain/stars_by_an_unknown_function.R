# expect *: refuted multiplicity
d <- read.csv("taxa.csv")
p <- sapply(names(d)[-1], function(taxon) wilcox.test(d[[taxon]] ~ d$site)$p.value)
add_stars(p)
