# expect *: flagged multiplicity
d <- read.csv("study.csv")
d %>% group_by(marker) %>% nest() %>% mutate(fit = map(data, ~ tidy(wilcox.test(level ~ arm, data = .x)))) %>% unnest(fit) %>% filter(p.value < 0.05)
