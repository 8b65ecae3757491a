# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
d %>% summarise(across(-g, ~ t.test(.x ~ g)$p.value)) %>% pivot_longer(everything(), values_to = "p") %>% filter(p < .05)
