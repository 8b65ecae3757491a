# expect *: clean
d <- read.csv("study.csv")
fits <- d %>% group_by(marker) %>% do(tidy(wilcox.test(level ~ arm, data = .))) %>% ungroup()
fits %>% mutate(q = p.adjust(p.value, "fdr")) %>% filter(q < 0.05) %>% arrange(p.value)
