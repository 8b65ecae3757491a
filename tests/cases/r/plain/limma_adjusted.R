# expect *: clean
d <- read.csv("d.csv")
fit <- eBayes(lmFit(d, design))
tt <- topTable(fit, coef = 2, number = Inf)
sig <- subset(tt, adj.P.Val < 0.05)
write.csv(sig, "s.csv")
