# expect <module>: unknown
#@ population Y[g] = Normal(mu[g], v)
d <- read.csv("study.csv")
#@ assume sampled(d$y, Y, by = d$g)
d <- d[d$g %in% c("a", "b", "c"), ]
p <- TukeyHSD(aov(y ~ g, d), ordered = TRUE)$g[1, "p adj"]
#@ claim belief(mean(Y["b"]) != mean(Y["a"]), p)
