# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm) && planned(mean(Y["a"]) < mean(Y["b"]))
r <- t.test(y ~ factor(arm, levels = c("b", "a")), data = d, alternative = "greater")$p.value
#@ claim belief(mean(Y["a"]) < mean(Y["b"]), r)
