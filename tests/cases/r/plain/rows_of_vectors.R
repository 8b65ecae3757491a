# expect *: flagged multiplicity
d <- read.csv("study.csv")
out <- do.call(rbind, lapply(2:ncol(d), function(j) c(j, cor.test(d[, j], d$age)$p.value)))
colnames(out) <- c("column", "p")
out[out[, "p"] < 0.05, ]
