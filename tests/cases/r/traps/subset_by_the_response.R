# expect <module>: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
p <- t.test(y ~ arm, data = d, subset = y > 0)$p.value
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
