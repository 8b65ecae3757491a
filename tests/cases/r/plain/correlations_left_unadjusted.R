# expect *: flagged multiplicity
d <- read.csv("study.csv")
library(correlation)
r <- correlation(d, p_adjust = "none")
subset(r, p < .05)
