# expect <module>: refuted|unknown
#@ population Y[i] = Normal(mu[i], v[i])
d <- read.csv("a.csv")
ps <- numeric(ncol(d))
if (nrow(d) > 100) {
  for (i in seq_len(ncol(d))) {
    #@ assume sampled(d[[i]], Y[i])
    ps[i] <- 1
  }
}
qs <- sapply(seq_len(ncol(d)), function(i) t.test(d[[i]])$p.value)
#@ claim familywise(p.adjust(qs, "holm"))
