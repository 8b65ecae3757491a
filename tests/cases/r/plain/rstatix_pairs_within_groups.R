# expect *: flagged multiplicity
d <- read.csv("study.csv")
d %>% filter(arm %in% c("a", "b")) %>% group_by(marker) %>% pairwise_t_test(level ~ arm, p.adjust.method = "bonferroni") %>% filter(p.adj < 0.05)
