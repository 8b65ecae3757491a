# expect *: clean
d <- read.csv("study.csv")
tests <- d %>% pairwise_t_test(level ~ arm) %>% add_xy_position(x = "arm")
ggboxplot(d, "arm", "level") + stat_pvalue_manual(tests, label = "p.adj.signif")
