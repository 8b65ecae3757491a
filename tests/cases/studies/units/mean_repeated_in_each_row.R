# expect <module>: refuted pseudoreplication
#@ population Y[diet] = Normal(mu[diet], s)
cells <- read.csv("c.csv")
#@ assume unit(cells, "mouse")
m <- ave(cells$area, cells$mouse)
#@ assume sampled(m, Y, by = cells$diet)
p <- t.test(m[cells$diet == "a"], m[cells$diet == "b"])$p.value
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
