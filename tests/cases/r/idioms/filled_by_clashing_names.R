# expect <module>: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
ps <- c()
for (a in unique(d$arm)) ps[substr(a, 1, 1)] <- t.test(d$y[d$arm == a])$p.value
#@ claim familywise(p.adjust(ps))
