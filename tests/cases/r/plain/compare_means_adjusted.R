# expect *: clean
d <- read.csv("d.csv")
compare_means(y ~ g, d, group.by = "gene", method = "t.test") %>% filter(p.adj < .05)
