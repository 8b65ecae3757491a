# expect *: clean
d <- read.csv("study.csv")
d %>% pairwise_t_test(level ~ arm) %>% filter(p.adj < 0.05)
d %>% dunn_test(level ~ arm, p.adjust.method = "bonferroni")
