# expect *: clean
d <- read.csv("study.csv")
out <- NULL
for (v in colnames(d)) {
  fit <- t.test(d[[v]] ~ d$arm)
  out <- rbind(out, data.frame(v = v, t = fit$statistic, p = fit$p.value))
}
out$q <- p.adjust(out$p, "BH")
subset(out, q < 0.05)
