# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
ps <- list()
for (a in unique(d$arm)) ps[[a]] <- t.test(d[d$arm == a, "y"])$p.value
#@ claim familywise(p.adjust(unlist(ps)))
