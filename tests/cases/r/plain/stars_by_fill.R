# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
ggplot(d, aes(cell, y, fill = risk)) + geom_boxplot() + stat_compare_means(aes(label = ..p.signif..))
