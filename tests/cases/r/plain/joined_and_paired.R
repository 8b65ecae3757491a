# expect <module>: clean
wells <- read.csv("wells.csv")
t.test(wells$gain)
ggpaired(pivot_longer(wells, c(before, after)), "name", "value") + stat_compare_means(paired = TRUE)
