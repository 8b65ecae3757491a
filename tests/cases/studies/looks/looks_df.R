# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], var)
d <- read.csv("t.csv")
#@ assume sampled(d$y, Y, by = d$arm) && looks(d, c(0.5, 1))
early <- d[1:(nrow(d) / 2), ]
win <- t.test(y ~ arm, data = early)$p.value < 0.005 || t.test(y ~ arm, data = d)$p.value < 0.048
#@ claim implies(win, belief(mean(Y["a"]) != mean(Y["b"]), 0.05))
