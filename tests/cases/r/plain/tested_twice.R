# expect *: flagged multiplicity
d <- read.csv("study.csv")
for (dose in unique(d$dose)) {
  if (t.test(d$y[d$dose == dose], d$y[d$dose == "none"])$p.value < 0.05) {
    print(t.test(d$y[d$dose == dose], d$y[d$dose == "none"])$p.value)
  }
}
