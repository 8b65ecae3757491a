# expect <module>: refuted pseudoreplication
#@ population S[diet] = Normal(mu[diet], var)
d <- read.csv("c.csv")
#@ assume unit(d, "mouse")
p <- t.test(area ~ diet, data = d)$p.value
#@ claim belief(mean(S["fed"]) != mean(S["fasted"]), p)
