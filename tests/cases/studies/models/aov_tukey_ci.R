# expect <module>: verified
#@ population Y[diet] = Normal(mu[diet], var)
d <- read.csv("t.csv")
#@ assume sampled(d$y, Y, by = d$diet)
tk <- TukeyHSD(aov(y ~ diet, data = d))
#@ claim implies(tk$diet["b-a", "lwr"] > 1, belief(mean(Y["b"]) - mean(Y["a"]) > 1, 0.05))
