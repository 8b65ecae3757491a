# expect *: clean
d <- read.csv("d.csv")
r <- d %>% group_by(site) %>% summarise(p = t.test(y ~ arm)$p.value) %>% mutate(across(p, ~ p.adjust(.x, "BH")))
filter(r, p < 0.05)
