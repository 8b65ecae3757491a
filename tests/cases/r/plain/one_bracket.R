# expect *: clean
d <- read.csv("study.csv")
ggboxplot(d, x = "arm", y = "level") + stat_compare_means(comparisons = list(c("a", "b"))) + stat_compare_means()
