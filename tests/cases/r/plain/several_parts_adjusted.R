# expect *: clean
d <- read.csv("study.csv")
out <- as.data.frame(t(sapply(d[-1], function(y) {
  fit <- t.test(y ~ d$arm)
  c(t = unname(fit$statistic), p = fit$p.value)
})))
out$q <- p.adjust(out$p, "BH")
out[out$q < 0.05 & abs(out$t) > 2, ]
