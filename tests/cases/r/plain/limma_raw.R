# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
fit <- eBayes(lmFit(d, design))
tt <- topTable(fit, coef = 2, number = Inf)
sig <- tt[tt$P.Value < 0.05 & abs(tt$logFC) > 1, ]
write.csv(sig, "s.csv")
