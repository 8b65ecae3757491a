# expect <module>: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
r <- TukeyHSD(aov(abs(y) ~ factor(arm), data = d))[[1]][, "p adj"]
#@ claim familywise(r)
