# expect <module>: refuted
#@ population Y[i] = Normal(mu[i], v[i])
d <- read.csv("a.csv")
ps <- numeric(ncol(d))
for (i in seq_len(ncol(d))) {
  #@ assume sampled(d[[i]], Y[i])
  ps[i] <- t.test(d[[i]])$p.value
}
adj <- ps
#@ claim familywise(adj)
