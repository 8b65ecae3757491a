# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
r <- d %>% group_by(gene) %>% summarise(p = t.test(y ~ g)$p.value) %>% left_join(ann, by = "gene") %>% distinct() %>% filter(p < .05)
r
