# expect <module>: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
ps <- c()
for (a in unique(d$arm)) for (m in 1:nrow(d)) ps[m] <- t.test(d$y[d$arm == a], mu = m)$p.value
#@ claim familywise(p.adjust(ps))
