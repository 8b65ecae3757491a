# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
r <- compare_means(y ~ g, d)
ggboxplot(d, "g", "y") + stat_pvalue_manual(r, label = "p.signif")
