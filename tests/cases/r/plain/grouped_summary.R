# expect *: flagged multiplicity
d <- read.csv("study.csv")
d %>% group_by(marker) %>% summarise(p = t.test(level ~ arm)$p.value) %>% filter(p < 0.05)
