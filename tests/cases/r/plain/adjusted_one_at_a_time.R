# expect *: flagged multiplicity
d <- read.csv("study.csv")
for (v in names(d)) {
  q <- p.adjust(t.test(d[[v]] ~ d$arm)$p.value, "BH")
  if (q < 0.05) print(v)
}
