# expect <module>: flagged multiplicity
source("lib/compare.R")
d <- read.csv("study.csv")
for (v in names(d)) if (compare(d, v) < 0.05) print(v)
