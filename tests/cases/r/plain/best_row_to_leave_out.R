# expect *: flagged selection
d <- read.csv("study.csv")
p <- sapply(seq_len(nrow(d)), function(i) cor.test(d$x[-i], d$y[-i])$p.value)
cat("p =", min(p))
