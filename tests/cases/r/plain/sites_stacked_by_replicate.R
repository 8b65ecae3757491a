# expect *: clean
d <- read.csv("study.csv")
long <- tidyr::pivot_longer(d, -replicate, names_to = "site", values_to = "depth")
kruskal.test(depth ~ site, data = long)
