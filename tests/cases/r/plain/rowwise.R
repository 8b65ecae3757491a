# expect *: flagged multiplicity
d <- read.csv("study.csv")
d %>% rowwise() %>% mutate(p = binom.test(hits, tries)$p.value) %>% filter(p < 0.05)
