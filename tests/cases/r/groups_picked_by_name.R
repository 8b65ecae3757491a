# expect <module>: verified
#@ population Y[g] = Normal(mu[g], v)
y <- c(4.1, 5.3, 3.8, 6.2, 5.9, 7.1, 2.2, 2.9, 3.4)
g <- factor(rep(c("control", "treated", "untreated"), each = 3), levels = c("untreated", "treated", "control"))
#@ assume sampled(y, Y, by = g)
s <- split(y, g)
p <- t.test(s$control, s$treated)$p.value
#@ claim belief(mean(Y["control"]) != mean(Y["treated"]), p)
