# expect *: clean
d <- read.csv("study.csv")
d %>% rowwise() %>% mutate(p = binom.test(hits, tries)$p.value) %>% ungroup() %>% mutate(q = p.adjust(p)) %>% filter(q < 0.05)
