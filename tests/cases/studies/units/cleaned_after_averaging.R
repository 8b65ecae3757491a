# expect <module>: verified
#@ population Y[diet] = Normal(mu[diet], s)
cells <- read.csv("cells.csv")
#@ assume unit(cells, "mouse")
mice <- aggregate(area ~ mouse + diet, cells, mean)
mice[is.na(mice)] <- 0
#@ assume sampled(mice$area, Y, by = mice$diet)
p <- t.test(area ~ diet, mice)$p.value
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
