# expect *: clean
d <- read.csv("d.csv")
ggplot(d, aes(g, y)) + geom_boxplot() + stat_compare_means()
