# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(log(d$y), Y, by = d$arm)
r <- TukeyHSD(aov(log(y) ~ factor(arm), data = d))$`factor(arm)`[, "p adj"]
#@ claim familywise(r)
