# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
compare_means(y ~ g, d, group.by = "gene") %>% filter(p.signif != "ns")
