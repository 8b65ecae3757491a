# expect <module>: refuted pseudoreplication
#@ population Y[diet] = Normal(mu[diet], s)
cells <- read.csv("cells.csv")
#@ assume unit(cells, "mouse")
cells <- tidyr::separate(cells, slide, c("plate", "well"))
cells[is.na(cells)] <- 0
#@ assume sampled(cells$area, Y, by = cells$diet)
p <- t.test(area ~ diet, cells)$p.value
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
