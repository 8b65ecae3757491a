# expect <module>: refuted|unknown
#@ population Y[i] = Normal(mu[i], v[i])
d <- read.csv("a.csv")
ps <- numeric(ncol(d))
for (i in seq_len(ncol(d))) {
  if (i > 1) {
    #@ assume sampled(d[[i]], Y[i])
    print(i)
  }
  ps[i] <- t.test(d[[i]])$p.value
}
adj <- p.adjust(ps, "holm")
#@ claim familywise(adj)
