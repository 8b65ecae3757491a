# expect <module>: verified
#@ population Y[diet] = Normal(mu[diet], var)
d <- read.csv("t.csv")
#@ assume sampled(d$y, Y, by = d$diet)
fit <- aov(y ~ diet, data = d)
print(summary(fit))
tk <- TukeyHSD(fit)
#@ claim familywise(tk$diet[, "p adj"])
