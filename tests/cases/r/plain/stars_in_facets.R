# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
ggplot(d, aes(g, y)) + geom_boxplot() + facet_wrap(~ gene) + stat_compare_means(label = "p.signif")
