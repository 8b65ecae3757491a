# expect *: clean
library(vegan)
otu <- read.csv("otu.csv"); meta <- read.csv("meta.csv")
d <- vegdist(otu, "bray")
pc <- cmdscale(d, k = 2)
meta$PC1 <- pc[, 1]
wilcox.test(PC1 ~ group, data = meta)
