# expect *: clean
d <- read.csv("study.csv")
library(dplyr)
res <- d %>% group_by(visit) %>% summarise(p = t.test(y ~ arm)$p.value)
if (res$p[res$visit == 12] < .05) cat("primary time point significant")
