# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
r <- as.data.frame(TukeyHSD(aov(y ~ factor(arm), data = d))[[1]])
#@ claim familywise(r$`p adj`)
