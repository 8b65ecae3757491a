# expect *: flagged multiplicity
d <- read.csv("study.csv")
pairs <- combn(unique(d$arm), 2)
for (i in 1:ncol(pairs)) {
  p <- t.test(d$level[d$arm == pairs[1, i]], d$level[d$arm == pairs[2, i]])$p.value
  if (p < 0.05) print(pairs[, i])
}
