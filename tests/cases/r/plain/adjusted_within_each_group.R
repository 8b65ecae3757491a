# expect *: flagged multiplicity
d <- read.csv("study.csv")
d %>% group_by(marker, site) %>% summarise(p = t.test(level ~ arm)$p.value) %>% group_by(marker, site) %>% mutate(q = p.adjust(p)) %>% filter(q < 0.05)
