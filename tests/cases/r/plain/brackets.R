# expect *: flagged multiplicity
d <- read.csv("study.csv")
pairs_shown <- list(c("a", "b"), c("a", "c"), c("b", "c"))
figure <- ggplot(d, aes(arm, level)) + geom_boxplot()
figure + stat_compare_means(comparisons = pairs_shown, p.adjust.method = "bonferroni")
