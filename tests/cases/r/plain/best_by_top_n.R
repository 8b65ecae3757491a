# expect <module>: flagged selection
d <- read.csv("d.csv")
d %>% group_by(site) %>% summarise(p = t.test(y ~ g)$p.value) %>% top_n(-1, p)
