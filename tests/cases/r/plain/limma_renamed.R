# expect *: clean
tt <- topTable(fit, n = Inf)
colnames(tt) <- c("lfc", "ave", "t", "p", "fdr", "B")
tt[tt$fdr < .05, ]
