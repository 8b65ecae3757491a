# expect *: flagged wrong-test
d <- read.csv("study.csv")
library(tidyr)
long <- pivot_longer(d, -id, names_to = "item", values_to = "rating")
kruskal.test(rating ~ item, data = long)
