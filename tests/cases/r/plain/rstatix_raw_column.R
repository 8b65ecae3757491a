# expect *: flagged multiplicity
d <- read.csv("study.csv")
d %>% pairwise_wilcox_test(level ~ arm) %>% filter(p < 0.05)
