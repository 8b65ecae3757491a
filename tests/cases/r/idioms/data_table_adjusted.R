# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
library(data.table)
d <- fread("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
r <- d[, .(p = t.test(y)$p.value), by = arm]
r[, q := p.adjust(p)]
#@ claim familywise(r$q)
