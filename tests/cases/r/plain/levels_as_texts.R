# expect <module>: flagged multiplicity
wells <- read.csv("wells.csv")
for (name in as.character(unique(wells$village))) {
  if (t.test(wells$gain[wells$village == name])$p.value < 0.05) print(name)
}
