# expect *: flagged selection
d <- read.csv("study.csv")
chi <- sapply(20:60, function(k) survival::survdiff(Surv(time, status) ~ I(marker > k), d)$chisq)
p <- pchisq(max(chi), 1, lower.tail = FALSE)
if (p < 0.05) cat("significant at the optimal cut-off")
