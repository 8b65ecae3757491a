# expect *: flagged multiplicity
d <- read.csv("study.csv")
for (v in names(d)) if (pvalue_of(d, v) < .05) print(v)
