# expect <module>: refuted pseudoreplication
#@ population Size[diet] = Normal(mu[diet], var)
cells <- read.csv("cells.csv")
#@ assume unit(cells, "mouse")
cells <- merge(cells, read.csv("mice.csv"))
#@ assume sampled(cells$area, Size, by = cells$diet)
p <- t.test(area ~ diet, data = cells)$p.value
#@ claim belief(mean(Size["fed"]) != mean(Size["fasted"]), p)
