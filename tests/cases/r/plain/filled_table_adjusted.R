# expect *: clean
d <- read.csv("study.csv")
out <- data.frame(gene = rownames(d), p = NA)
for (i in seq_len(nrow(d))) out[i, "p"] <- wilcox.test(unlist(d[i, 1:5]), unlist(d[i, 6:10]))$p.value
out$q <- p.adjust(out$p, "BH")
write.csv(out[out$q < 0.05, ], "hits.csv")
