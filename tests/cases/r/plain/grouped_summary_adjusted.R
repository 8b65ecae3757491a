# expect *: clean
d <- read.csv("study.csv")
d %>% group_by(marker) %>% summarise(p = t.test(level ~ arm)$p.value) %>% mutate(q = p.adjust(p, "BH")) %>% filter(q < 0.05)
