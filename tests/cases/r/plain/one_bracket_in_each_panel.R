# expect *: refuted multiplicity
d <- read.csv("genes.csv")
ggplot(d, aes(arm, level)) + geom_boxplot() + facet_wrap(~gene) +
  stat_compare_means(comparisons = list(c("low", "high")))
