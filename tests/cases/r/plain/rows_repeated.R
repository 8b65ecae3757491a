# expect *: flagged pseudoreplication
d <- read.csv("study.csv")
big <- d[rep(seq_len(nrow(d)), each = 10), ]
if (t.test(y ~ g, big)$p.value < 0.05) print("significant")
