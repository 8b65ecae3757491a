# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
arms <- unique(d$arm)
ps <- c()
for (i in seq_along(arms)) ps[i] <- t.test(d$y[d$arm == arms[i]])$p.value
#@ claim familywise(p.adjust(ps))
