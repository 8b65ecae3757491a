# expect <module>: refuted|unknown
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
groups <- split(d$y, d$arm)
arms <- factor(c("a", "b"), levels = c("b", "control", "a"))
pick <- function(arm) groups[[arm]]
p <- t.test(pick(arms[1]), pick(arms[2]))$p.value
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
