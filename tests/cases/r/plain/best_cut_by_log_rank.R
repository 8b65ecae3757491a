# expect <module>: flagged selection
d <- read.csv("d.csv")
ps <- c()
for (k in sort(d$x)) { s <- survdiff(Surv(t, s) ~ x > k, d); ps <- c(ps, 1 - pchisq(s$chisq, 1)) }
min(ps)
