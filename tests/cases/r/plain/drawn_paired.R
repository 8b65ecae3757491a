# expect *: clean
d <- read.csv("jumps.csv")
t.test(height ~ period, data = d, paired = TRUE)
ggboxplot(d, "period", "height") + stat_compare_means(method = "t.test", paired = TRUE)
