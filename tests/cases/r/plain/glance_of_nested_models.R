# expect *: flagged multiplicity
d <- read.csv("study.csv")
library(dplyr); library(broom)
d %>% nest_by(country) %>% mutate(m = list(lm(y ~ x, data))) %>% reframe(glance(m)) %>% filter(p.value < 0.05)
