# expect <module>: verified
#@ population Y[arm] = Normal(mu[arm], s)
d <- read.csv("d.csv")
#@ assume sampled(d$y, Y, by = d$arm)
groups <- split(d$y, d$arm)
arms <- factor(c("a", "b"), levels = c("b", "control", "a"))
first <- "a"
p <- t.test(groups[[first]], groups[["b"]])$p.value
#@ claim belief(mean(Y["a"]) != mean(Y["b"]), p)
