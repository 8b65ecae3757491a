# expect *: clean
d <- read.csv("study.csv")
library(ggpubr)
cmp <- list(c("a", "b"), c("a", "c"), c("b", "c"))
ggboxplot(d, "arm", "y") + stat_compare_means(comparisons = cmp,
  symnum.args = list(cutpoints = c(0, 0.05 / 3, 1), symbols = c("*", "ns")))
t.test(y ~ arm, subset(d, arm != "c"))
