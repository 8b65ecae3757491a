# expect *: refuted multiplicity
d <- read.csv("genes.csv")
for (gene in names(d)[-1]) print(ggboxplot(d, "arm", gene) + stat_compare_means(label = "p.signif"))
