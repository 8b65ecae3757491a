# expect *: clean
d <- read.csv("study.csv")
p <- sapply(seq_len(nrow(d)), function(i) cor.test(d$x[-i], d$y[-i])$p.value)
cat("full data p", cor.test(d$x, d$y)$p.value, "; leave-one-out fits that lose significance:", sum(p >= .05))
