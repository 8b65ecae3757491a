# expect *: flagged pseudoreplication
wilcox.test(vegdist(upstream), vegdist(downstream))
