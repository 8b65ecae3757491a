# expect *: flagged multiplicity
d <- read.csv("study.csv")
d %>% group_by(marker) %>% t_test(level ~ arm, p.adjust.method = "bonferroni") %>% add_significance()
