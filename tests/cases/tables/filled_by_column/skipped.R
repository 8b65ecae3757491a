# expect <module>: refuted|unknown
#@ population Y[i] = Normal(mu[i], v[i])
d <- read.csv("a.csv")
ps <- numeric(ncol(d))
for (i in seq_len(ncol(d))) {
  if (i == 1) next
  #@ assume sampled(d[[i]], Y[i])
  ps[i] <- t.test(d[[i]])$p.value
}
qs <- sapply(seq_len(ncol(d)), function(i) t.test(d[[i]])$p.value)
adj <- p.adjust(qs, "holm")
#@ claim familywise(adj)
