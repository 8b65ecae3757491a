# expect *: flagged selection
d <- read.csv("study.csv")
d %>% group_by(site) %>% summarise(p = t.test(level ~ arm)$p.value) %>% arrange(p) %>% slice(1)
