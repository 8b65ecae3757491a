# expect *: flagged wrong-test
d <- read.csv("study.csv")
library(tidyr); library(ggpubr)
long <- gather(d, time, y, pre, post)
ggboxplot(long, "time", "y") + stat_compare_means(method = "t.test")
