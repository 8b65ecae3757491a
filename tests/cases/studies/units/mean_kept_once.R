# expect <module>: verified
#@ population Y = Normal(mu, s)
cells <- read.csv("cells.csv")
#@ assume unit(cells, "mouse")
means <- ave(cells$area, cells$mouse)[!duplicated(cells$mouse)]
#@ assume sampled(means, Y)
p <- t.test(means)$p.value
#@ claim belief(mean(Y) != 0, p)
