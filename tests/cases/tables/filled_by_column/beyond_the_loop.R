# expect <module>: refuted|unknown
#@ population Y[i] = Normal(mu[i], v[i])
d <- read.csv("a.csv")
n <- ncol(d) - 1
ps <- numeric(n)
for (i in seq_len(n)) {
  #@ assume sampled(d[[i]], Y[i])
  ps[i] <- t.test(d[[i]])$p.value
}
last <- t.test(d[[n + 1]])$p.value
#@ claim familywise(p.adjust(c(ps, last), "holm"))
