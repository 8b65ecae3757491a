# expect <module>: unknown
#@ population Y[g] = Normal(mu[g], s)
d <- read.csv("trial.csv")
#@ assume sampled(d$y, Y, by = d$g) && planned(mean(Y["b"]) < mean(Y["a"]))
d$g <- as.vector(factor(d$g, levels = c("b", "a")))
p <- t.test(y ~ g, d, alternative = "less")$p.value
#@ claim belief(mean(Y["b"]) < mean(Y["a"]), p)
