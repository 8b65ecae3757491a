# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
r <- d %>% group_by(site) %>% summarise(p = t.test(y ~ arm)$p.value) %>% mutate(across(where(is.numeric), ~ round(.x, 3)))
filter(r, p < 0.05)
