# expect f: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
#@ requires sampled(d$y, Y, by = d$arm)
#@ ensures belief(mean(Y["a"]) != mean(Y["b"]), result)
f <- function(d) car::Anova(lm(y ~ arm, d), type = 3)[["Pr(>F)"]][1]
