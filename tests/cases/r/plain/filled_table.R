# expect *: flagged multiplicity
d <- read.csv("study.csv")
out <- data.frame(gene = rownames(d), p = NA)
for (i in seq_len(nrow(d))) out$p[i] <- wilcox.test(unlist(d[i, 1:5]), unlist(d[i, 6:10]))$p.value
out$hit <- ifelse(out$p < 0.01, "yes", "no")
write.csv(out, "hits.csv")
