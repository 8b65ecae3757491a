# expect <module>: verified
library(dplyr)
#@ population Size[diet] = Normal(mu[diet], var)
d <- read.csv("cells.csv")
#@ assume unit(d, "mouse")
m <- d %>% group_by(mouse, diet) %>% summarise(area = mean(area), .groups = "drop")
#@ assume sampled(m$area, Size, by = m$diet)
p <- t.test(m$area[m$diet == "a"], m$area[m$diet == "b"])$p.value
#@ claim belief(mean(Size["a"]) != mean(Size["b"]), p)
