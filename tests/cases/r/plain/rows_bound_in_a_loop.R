# expect *: flagged multiplicity
d <- read.csv("study.csv")
out <- data.frame()
for (v in names(d)[-1]) out <- rbind(out, data.frame(v = v, p = t.test(as.formula(paste(v, "~ arm")), data = d)$p.value))
out$q <- p.adjust(out$p)
out[out$p < 0.05, ]
