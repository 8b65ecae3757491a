# expect *: flagged multiplicity
d <- read.csv("study.csv")
d %>% group_by(marker) %>% do(tidy(t.test(level ~ arm, data = .))) %>% mutate(q = p.adjust(p.value)) %>% filter(q < 0.05)
