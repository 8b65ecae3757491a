# expect <module>: flagged multiplicity
d <- read.csv("d.csv")
rows <- lapply(names(d), function(v) c(mean(d[[v]]), t.test(d[[v]] ~ d$arm)$p.value))
table <- as.data.frame(t(do.call(cbind, rows)))
table[table$V2 < 0.05, ]
